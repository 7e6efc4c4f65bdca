import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { apiFiles } from '../../scripts/write-api.mjs';

const read = (file) => readFileSync(new URL(`../../${file}`, import.meta.url), 'utf8').replaceAll('\r\n', '\n');
const files = apiFiles();

test.each([...files.keys()])('%s says what the source does ("npm run api" writes it)', (file) => {
  expect(files.get(file)).toBe(read(file));
});

test('no public signature has the type any', () => {
  expect(files.get('api-report.txt').match(/.*\bany\b.*/g)).toBeNull();
});
