import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CsvReader } from '../src/core/readers/csv.js';
import { JsonCutter } from '../src/core/readers/json.js';
import { type Fields, readRecord } from '../src/core/readers/records.js';
import { readInSlices } from './support/formats.js';

const csv = (text: string, fields: Fields = {}, length?: number) =>
  readInSlices(new CsvReader(',', fields, true), text, length);
const brief = (items: ReturnType<typeof csv>) =>
  items.map((item) => `${item.line}: ${'reason' in item ? item.reason : item.text}`);

describe('CSV', () => {
  test.each([
    ['quotes', 'id,text\r\n1,"a, ""b""\nc"\r\n2,d', ['2: a, "b"\nc', '4: d']],
    ['semicolons, a title and empty rows', 'sep=;\nReviews;\n\nID; Text \n1;a, b\n;\n\n2;c;\n', ['5: a, b', '8: c']],
    ['a title with commas', 'Reviews, March\nid,text\n1,a\n', ['3: a']],
    ['a title like the column', 'Text,\nid,text\n1,a\n', ['3: a']],
    ['CR, and mixed ends', 'id,text\r1,"a\rb"\r2,c\r', ['2: a\rb', '4: c']],
    ['LF and CRLF', 'id,text\n1,a\r\n2,"b"\r\n3,c\n', ['2: a', '3: b', '4: c']],
    [
      'tabs with quotes as text',
      'id\ttext\n1\t"a\tb"\n2\t"No," he said\n3\t"c\n',
      ['2: a\tb', '3: "No," he said', '4: "c'],
    ],
    ['a quotation over two rows of TSV', 'id\ttext\n1\t"a\n2\tb"\n', ['2: "a', '3: b"']],
    ['a line break in a cell of TSV', 'id\ttext\n1\t"a\nb"\n2\t"c\n\td"', ['2: a\nb', '4: c\n\td']],
    ['a date above the header', 'Exported,2024-01-31 10:00\nid,text\n1,a\n', ['3: a']],
    ['one column', 'text\na, b\n"c, d"\n', ['2: a, b', '3: c, d']],
    ['a space after each comma', 'id, text\n1, "a, b"\n', ['2: a, b']],
    ['an index, and a cell like the column', ',text,type\n0,a,text\n', ['2: a']],
    ['joined files', 'id,text\n1,a\n\ufeffid,text\n2,b\n', ['2: a', '4: b']],
    ['nothing', '\n', []],
  ])('reads %s', (_, text, rows) => {
    expect(brief(csv(text))).toEqual(rows);
    expect(brief(csv(text, {}, 1))).toEqual(rows);
  });

  test('reads back any cells, wherever the slices end', () => {
    const cell = fc.string({ unit: fc.constantFrom(...'a ,;"\t\né'), maxLength: 6 });
    const tables = fc.array(fc.tuple(cell, cell), { maxLength: 8 });
    fc.assert(
      fc.property(tables, fc.constantFrom(...',;\t'), fc.integer({ min: 1, max: 30 }), (rows, delimiter, length) => {
        // A line break and tabs together can spell a row of TSV.
        fc.pre(delimiter !== '\t' || !rows.some((row) => row.join().includes('\n') && row.join().includes('\t')));
        const records = rows.map(([note, text], id) => ({ id: String(id), note, text }));
        const quoted = (each: string) =>
          /["\n]/.test(each) || each.includes(delimiter) ? `"${each.replaceAll('"', '""')}"` : each;
        const lines = [['id', 'note', 'text'], ...records.map(Object.values)].map((row) =>
          row.map(quoted).join(delimiter),
        );
        expect(csv(lines.join('\r\n'), {}, length).map((item) => 'json' in item && JSON.parse(item.json))).toEqual(
          records,
        );
      }),
      { numRuns: 300 },
    );
  });

  test('a bad row is a fault at its line, and the next is read', () => {
    expect(brief(csv('id,text\n1,a, b\n2\n3,"a" b\n4,fine\n5,"cut'))).toEqual([
      expect.stringMatching(/^2: the row has 3 cells, but the header has 2; put quotes/),
      expect.stringMatching(/^3: the row has 1 /),
      expect.stringMatching(/^4: a quoted cell has text after/),
      '5: fine',
      expect.stringMatching(/^6: .* never closed/),
    ]);
  });

  test.each([
    ['Title\nid;type;body\n1;text;a\n', {}, /no column "text" \(the columns: "id", "type", "body"\).*--text-field/],
    [',type,body\n1,text,a\n', {}, /no column "text"/],
    ['id,text\n1,a\n', { idField: 'key' }, /no column "key".*--id-field/],
    ['text,text\na,b\n', {}, /2 columns named "text"/],
  ])('refuses %j', (text, fields, message) => {
    expect(() => csv(text, fields)).toThrow(message);
  });

  test('keeps columns that have no name, or the same one', () => {
    expect(csv(',a,a,text,\n0,1,2,b,\n')).toMatchObject([{ json: '{"column_1":"0","a":"1","a_3":"2","text":"b"}' }]);
  });

  test('has a limit on a row', () => {
    expect(() => csv(`id,text\n1,"${'a'.repeat(17 << 20)}`, {}, 1 << 22)).toThrow(/line 2: the row.* 16 M/);
  });
});

describe('JSON', () => {
  const items = (text: string, length?: number) => readInSlices(new JsonCutter(), text, length);

  test('cuts any array into its items, wherever the slices end', () => {
    fc.assert(
      fc.property(fc.array(fc.jsonValue()), fc.nat(2), fc.integer({ min: 1, max: 30 }), (values, indent, length) => {
        const text = JSON.stringify(values, null, indent);
        const found = items(text, length);
        expect(found.map((item) => JSON.parse(item.text))).toEqual(JSON.parse(text));
        const lines = text.split('\n');
        for (const item of found) expect(lines[item.number - 1]).toContain(item.text.split('\n')[0]);
      }),
    );
  });

  test.each([
    ['{"tags": ["["], "page": {\n"data": [{"text": "a"},\n{"text": "b"}]}, "users": [{}]}', ['1 2 a', '2 3 b']],
    ['{"data": [{"text": "a"}]}\n{"data": [{"text": "b"}]}', ['1 1 a', '2 2 b']],
    ['{"replies": [{"text": "no"}], "text": "a"}', ['1 1 a']],
  ])('finds the records of %j', (text, expected) => {
    const records = items(text, 3).map((item) => readRecord(item, {}));
    expect(records.map((record) => `${record.item} ${record.line} ${record.text}`)).toEqual(expected);
  });

  test('a record keeps its numbers, and gives its text and id by their paths', () => {
    const [item] = items('\n{\n  "user": {"id": 12345678901234567890},\n  "parts": [{"body": "a \\"1\\""}]\n}\n');
    expect(readRecord(item, { textField: 'parts[0].body', idField: 'user.id' })).toMatchObject({
      text: 'a "1"',
      line: 2,
      id: '12345678901234567890',
      json: '{"user": {"id": 12345678901234567890},"parts": [{"body": "a \\"1\\""}]}',
    });
  });

  test.each([
    ['[{"text": "a"},\n{"text": "b', /line 2: the JSON ends inside/],
    ['[{"text": "a"},\n', /line 2: the JSON ends before its array is closed/],
    ['Hello', /expected a JSON array or record/],
    ['[\n7]', /line 2: item 1 is neither a record nor a string/],
    ['[{"text": a}]', /item 1 is not valid JSON/],
    ['{"review": {"body": "a"}}', /no field "text" \(its fields: "review.body"\)/],
    ['{"data": [{"body": "a"}]}', /the records in "data" have "body"/],
    ['{"posts": [{"text": "a"}], "replies": [{"text": "b"}]}', /no field "text"/],
  ])('refuses %j', (text, message) => {
    expect(() => items(text).map((item) => readRecord(item, {}))).toThrow(message);
  });

  test('has a limit on a record', () => {
    expect(() => items(`["${'a'.repeat(17 << 20)}`, 1 << 22)).toThrow(/the record is longer than the limit of 16 M/);
  });
});
