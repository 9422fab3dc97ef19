import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
/** Tools are kept outside the checkout, so that every clone shares them. */
export const CACHE = process.env.VITRINE_CACHE ?? join(homedir(), '.cache', 'vitrine');

const WINDOWS = process.platform === 'win32';

function spawn(command, args, options) {
  // On Windows, npm and npx are batch files, which only a shell can start.
  const shell = WINDOWS && /^np[mx]$/.test(command);
  // A shell splits an argument at its spaces.
  const given = shell ? args.map((arg) => `"${arg}"`) : args;
  return spawnSync(command, given, { cwd: ROOT, shell, maxBuffer: 2 ** 28, ...options });
}

/** Runs a command in the open. Returns whether it succeeded. */
export function tryRun(command, args, options) {
  return spawn(command, args, { stdio: 'inherit', ...options }).status === 0;
}

export function run(command, args, options) {
  if (!tryRun(command, args, options)) stop(`This failed: ${command} ${args.join(' ')}`);
}

/** What a command prints, or undefined if it fails. */
export function output(command, args, options) {
  const result = spawn(command, args, { encoding: 'utf8', ...options });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

export function stop(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

export function say(message) {
  console.error(`> ${message}`);
}

export function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, WINDOWS ? `${name}.exe` : name)))
    .find(existsSync);
}

export function prependPath(folder) {
  process.env.PATH = folder + delimiter + process.env.PATH;
}

/** Runs one of binaryen's tools, and returns what it prints. */
export function binaryen(tool, ...args) {
  const result = spawn(process.execPath, [join(ROOT, 'node_modules/binaryen/bin', tool), ...args], {
    encoding: 'utf8',
  });
  return result.status === 0 ? result.stdout : stop(`${tool} failed:\n${result.stderr.slice(-2000)}`);
}
