import { expect, test } from 'vitest';
import { readText } from '../../scripts/manual.mjs';
import { apiFiles } from '../../scripts/write-api.mjs';

const files = apiFiles();

test.each([...files.keys()])('%s says what the source does ("npm run api" writes it)', (file) => {
  expect(files.get(file)).toBe(readText(file));
});

test('no public signature has the type any', () => {
  expect(files.get('api-report.txt').match(/.*\bany\b.*/g)).toBeNull();
});
