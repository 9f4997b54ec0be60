// The Python tool in teacher/, in an environment of its own that the first call sets up.
// usage: node scripts/teacher.mjs ARGUMENT… | --check
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { TOOLS } from './conda.mjs';
import { root, run } from './run.mjs';

const source = join(root, 'teacher');
const home = join(TOOLS, 'teacher-python');
const python = join(home, process.platform === 'win32' ? 'Scripts' : 'bin', 'python');

/** Gives the program, arguments and environment that run the tool. */
export function teacherCommand(args) {
  const project = join(source, 'pyproject.toml');
  const [stamp, wanted] = [join(home, 'installed'), readFileSync(project, 'utf8')];
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== wanted) {
    console.error(`Installing PyTorch and transformers, some 6 GB, into ${home}`);
    run(process.env.PYTHON ?? 'python3', ['-m', 'venv', home]);
    run(python, ['-m', 'pip', 'install', '--quiet', 'uv']);
    run(python, ['-m', 'uv', 'pip', 'install', '--quiet', '--requirements', project, '--all-extras']);
    writeFileSync(stamp, wanted);
  }
  return [python, ['-m', 'teacher', ...args], { env: { ...process.env, PYTHONPATH: source } }];
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [program, args, options] = teacherCommand(process.argv.slice(2));
  if (process.argv[2] !== '--check')
    process.exit(spawnSync(program, args, { ...options, stdio: 'inherit' }).status ?? 1);
  for (const check of ['ruff format --check', 'ruff check', 'mypy', 'pytest --quiet'])
    run(python, ['-m', ...check.split(' ')], { cwd: source });
}
