import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

// No test uses TLS, and reading these certificates would treble the time that each of hundreds of processes takes to start.
delete process.env.NODE_EXTRA_CA_CERTS;

export default defineConfig({
  // Tests name the sources, but run what is built from them: as users do, and as worker threads must.
  resolve: { alias: [{ find: /^(\.\.\/)+src\//, replacement: fileURLToPath(new URL('dist/', import.meta.url)) }] },
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/setup.ts'],
    server: { deps: { external: [/\/dist\//] } },
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
