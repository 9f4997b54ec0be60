// Runs cppcheck on the C++ that ships.
import { availableParallelism } from 'node:os';
import { run } from './run.mjs';

run('cppcheck', [
  '--enable=warning,performance,portability',
  '--error-exitcode=1',
  '--inline-suppr',
  // It does not see that the vector layers' `store` writes.
  '--suppress=uninitvar:native/kernels/*',
  '--quiet',
  '--std=c++20',
  `-j${availableParallelism()}`,
  // Without these it would check each file once for every combination of macros.
  ...['__GNUC__', '__linux__', '__x86_64__'].map((macro) => `-D${macro}`),
  '-Inative',
  'native',
]);
