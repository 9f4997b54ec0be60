/** The binaries that a release holds. `file` is where node-gyp-build looks, under prebuilds/. */
export const TARGETS = {
  'linux-x64': { file: 'linux-x64/featherparse.glibc.node', triple: 'x86_64-linux-gnu.2.17' },
  'linux-arm64': { file: 'linux-arm64/featherparse.glibc.node', triple: 'aarch64-linux-gnu.2.17' },
  'win32-x64': { file: 'win32-x64/featherparse.node', triple: 'x86_64-windows-gnu' },
  'darwin-arm64': { file: 'darwin-arm64/featherparse.node', triple: 'aarch64-macos.11.0' },
  'darwin-x64': { file: 'darwin-x64/featherparse.node', triple: 'x86_64-macos.11.0' },
  'linux-x64-musl': { file: 'linux-x64/featherparse.musl.node', triple: 'x86_64-linux-musl' },
};
