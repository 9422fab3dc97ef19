// npm runs this, and not `prepack`, to install the package from git. pnpm and Yarn run `prepack`.

import { resolve } from 'node:path';
import { ROOT } from './lib/run.js';

const command = process.env.npm_command;
const isInCheckout = resolve(process.env.INIT_CWD ?? '.') === resolve(ROOT);
const isPlainInstall = isInCheckout && ['ci', 'install'].includes(command);
if (!isPlainInstall && !['pack', 'publish'].includes(command)) await import('./build.js');
