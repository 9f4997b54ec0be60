// Runs examples/spark on a local master, and checks that it writes what one process does. Build first.
import assert from 'node:assert/strict';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { condaTool } from './conda.mjs';
import { outputOf, root, run } from './run.mjs';

const PARTITIONS = 3;
const scratch = mkdtempSync(join(tmpdir(), 'featherparse-spark-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** Laid out as `npm install featherparse` would lay it out, but from this checkout, and with Node beside it. */
function makeArchive() {
  const bundle = join(scratch, 'bundle');
  const copy = (from, ...to) => cpSync(from, join(bundle, ...to), { recursive: true, dereference: true });
  for (const part of ['package.json', 'dist', 'models', 'build/Release/featherparse.node']) {
    copy(join(root, part), 'node_modules', 'featherparse', part);
  }
  for (const path of outputOf('npm', ['ls', '--omit=dev', '--all', '--parseable']).trim().split('\n').slice(1)) {
    if (existsSync(path)) copy(path, path.slice(path.indexOf('node_modules')));
  }
  copy(process.execPath, 'node');
  run('tar', ['-czf', join(scratch, 'featherparse.tar.gz'), '-C', bundle, 'node', 'node_modules']);
  return join(scratch, 'featherparse.tar.gz');
}

const texts = ['The heron caught a fish.', 'Cranes 🦩 don’t hurry.\nThey wait.', '', 'One line\u2028and “another”.'];
const records = Array.from({ length: 3000 }, (_, i) => {
  return `{"id":${2n ** 63n - BigInt(i)},"body":${JSON.stringify(`${texts[i % texts.length]} Note ${i}.`)}}\n`;
});
const [input, output] = [join(scratch, 'input.jsonl'), join(scratch, 'output')];
writeFileSync(input, records.join(''));

const spark = condaTool('spark', 'pyspark');
const java = condaTool('java', 'openjdk=17');
const env = {
  PATH: join(spark, 'bin') + delimiter + process.env.PATH,
  JAVA_HOME: join(java, 'lib', 'jvm'),
  PYSPARK_PYTHON: join(spark, 'bin', 'python'),
  SPARK_LOCAL_IP: '127.0.0.1',
};
const settings = ['spark.ui.enabled=false', 'spark.log.level=WARN', `spark.local.dir=${scratch}`];
const submit = ['--master', 'local[2]', '--archives', `${makeArchive()}#featherparse`];
const job = [join(root, 'examples/spark/parse_jsonl.py'), input, output, '--partitions', String(PARTITIONS)];
const options = ['--text-field', 'body'];
run(
  join(spark, 'bin', 'spark-submit'),
  [...submit, ...settings.flatMap((each) => ['--conf', each]), ...job, ...options],
  { cwd: scratch, env },
);

const parts = readdirSync(output).filter((name) => name.startsWith('part-'));
const written = parts.sort().map((name) => readFileSync(join(output, name), 'utf8'));
const expected = outputOf(process.execPath, ['dist/cli/main.js', 'parse', input, '--to', 'jsonl', ...options]);
assert.ok(written.filter(Boolean).length >= PARTITIONS, 'the input was not split');
assert.equal(expected.split('\n').length, records.length + 1);
assert.ok(written.join('') === expected, 'Spark wrote other bytes than one process does');
console.log(`Spark parsed ${records.length} records in ${parts.length} partitions, byte for byte as one process does.`);
