import fc from 'fast-check';
import '../../src/node/addon.js';

fc.configureGlobal({ seed: 2018 });
