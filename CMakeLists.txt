# The development build: incremental, with the native tests. Installs use binding.gyp; both read native/sources.gypi.
cmake_minimum_required(VERSION 3.19)
project(featherparse CXX)

option(FEATHERPARSE_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

if(MSVC)
  add_compile_options(/utf-8)
  set(avx2_flags /arch:AVX2)
  set(avx512_flags /arch:AVX512)
else()
  # A contracted multiply-add rounds differently, which would make quantised weights depend on the CPU.
  add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${FEATHERPARSE_WERROR}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 imagines overlapping copies inside std::string (its bug 105329).
    add_compile_options(-Wno-restrict)
  endif()
  set(avx2_flags -march=haswell)
  set(avx512_flags -march=cascadelake)
endif()

function(read_sources name)
  file(READ native/sources.gypi json)
  string(JSON array GET "${json}" variables ${name})
  string(REGEX MATCHALL "native/[^\"]+" paths "${array}")
  set(${name} ${paths} PARENT_SCOPE)
endfunction()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS native/sources.gypi)
read_sources(core_sources)
read_sources(binding_sources)

add_library(core STATIC ${core_sources})
target_include_directories(core PUBLIC native)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_sources(core PRIVATE native/kernels/avx2.cpp native/kernels/avx512.cpp)
  set_source_files_properties(native/kernels/avx2.cpp PROPERTIES COMPILE_OPTIONS ${avx2_flags})
  set_source_files_properties(native/kernels/avx512.cpp PROPERTIES COMPILE_OPTIONS ${avx512_flags})
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64|ARM64")
  target_sources(core PRIVATE native/kernels/neon.cpp)
endif()

if(CMAKE_JS_INC)
  add_library(featherparse SHARED ${binding_sources} ${CMAKE_JS_SRC})
  set_target_properties(featherparse PROPERTIES PREFIX "" SUFFIX ".node")
  target_include_directories(featherparse SYSTEM PRIVATE ${CMAKE_JS_INC})
  target_compile_definitions(featherparse PRIVATE
    NAPI_VERSION=8 NODE_ADDON_API_CPP_EXCEPTIONS NODE_ADDON_API_CPP_EXCEPTIONS_ALL
    NODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS)
  target_link_libraries(featherparse PRIVATE core ${CMAKE_JS_LIB})
endif()

file(GLOB test_sources CONFIGURE_DEPENDS test/native/*.cpp)
add_executable(native_tests EXCLUDE_FROM_ALL ${test_sources})
target_link_libraries(native_tests PRIVATE core)
