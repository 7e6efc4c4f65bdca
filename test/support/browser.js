// Real Chromium for one test file:
//   const browser = useBrowser();
//   test('…', async () => expect(await browser.call('/test/browser/pages/x.js', 'name', 1, 2)).toBe(3));
// A test fails if its page logs an error or a warning, or asks for anything from another server.
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { startBrowser, waitFor } from '../../scripts/browser.mjs';

/** It takes the options of `startBrowser`. */
export function useBrowser(options) {
  let browser;
  beforeAll(async () => {
    browser = await startBrowser(`test-${process.env.VITEST_POOL_ID}`, options);
  });
  afterAll(() => browser?.close());

  /** A Playwright page, closed when the test ends. `path` starts at the repository's root. */
  async function open(path = '/test/browser/pages/blank.html', { viewport, until = () => true } = {}) {
    const opened = await browser.open(path, viewport);
    onTestFinished(async () => {
      await opened.page.close();
      expect(opened.problems).toEqual([]);
    });
    await waitFor(opened, until);
    return opened.page;
  }

  return {
    open,
    /** Calls an export of a module in a new page. The module may import 'spall', three and Rapier as users do. */
    async call(module, name, ...args) {
      const page = await open();
      // As text, since vitest would rewrite an import() in a function.
      return page.evaluate(`import('${module}').then((exported) => exported.${name}(...${JSON.stringify(args)}))`);
    },
  };
}
