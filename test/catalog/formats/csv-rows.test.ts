import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import * as fc from "fast-check";
import { UserError } from "../../../catalog/errors.ts";
import { RowSplitter } from "../../../catalog/formats/syntax/csv-rows.ts";

function split(text: string, chunkSize = Infinity) {
  const rows: { cells: string[]; line: number }[] = [];
  const splitter = new RowSplitter(",", (cells, line) => rows.push({ cells, line }));
  const bytes = Buffer.from(text);
  try {
    for (let at = 0; at < bytes.length; at += chunkSize) splitter.write(bytes.subarray(at, at + chunkSize));
    splitter.end();
    return rows;
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
}

const awkwardText = fc.string({ unit: fc.constantFrom(...'a é€,"\n\r\\'), maxLength: 12 });
const chunkSize = fc.integer({ min: 1, max: 9 });

test("agrees with csv-parse on valid CSV, and counts lines as an editor does", () => {
  const table = fc.array(fc.array(awkwardText, { minLength: 2, maxLength: 2 }), { minLength: 1 });
  fc.assert(
    fc.property(table, fc.constantFrom("\n", "\r\n", "\r"), chunkSize, (rows, record_delimiter, size) => {
      const written = (some: string[][]) => stringify(some, { record_delimiter, quoted_match: /[\r\n]/ });
      const expected = parse(written(rows), { record_delimiter }).map((cells, index) => ({
        cells,
        line: written(rows.slice(0, index)).split(/\r\n?|\n/).length,
      }));
      expect(split(written(rows), size)).toEqual(expected);
    }),
    { numRuns: 300 },
  );
});

test("any text gives the same rows or the same error however it is chunked", () => {
  fc.assert(
    fc.property(awkwardText, awkwardText, chunkSize, (a, b, size) => {
      expect(split(a + b, size)).toEqual(split(a + b));
    }),
    { numRuns: 2000 },
  );
});

test.each([
  ['13" screen,b', ['13" screen', "b"]],
  ['"Best" shoe,b', ['"Best" shoe', "b"]],
  ['a, "b, c"  ,d', ["a", "b, c", "d"]],
  ['"a \\"b\\" c",d', ['a \\"b\\" c', "d"]],
])("forgives %s", (text, cells) => {
  expect(split(text)).toEqual([{ cells, line: 1 }]);
});
