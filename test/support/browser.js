// Real Chromium for one test file:
//   const browser = useBrowser();
//   test('…', async () => expect(await browser.call('/test/browser/pages/x.js', 'name', 1, 2)).toBe(3));
// A test fails if its page logs an error or a warning, or asks for anything from another server.
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { startBrowser, waitFor } from '../../scripts/browser.mjs';

const BLANK = '/test/browser/pages/blank.html';

/**
 * It takes the options of `startBrowser`. With `sharesPage`, all calls are made in one page, which saves a second each.
 * `known` matches the warnings that other packages cannot help giving.
 */
export function useBrowser({ sharesPage = false, known, ...options } = {}) {
  let browser;
  let shared;
  const expectNone = (problems) => expect(problems.splice(0).filter((problem) => !known?.test(problem))).toEqual([]);
  beforeAll(async () => {
    browser = await startBrowser(`test-${process.env.VITEST_POOL_ID}`, options);
  });
  afterAll(() => browser?.close());

  /** A Playwright page, closed when the test ends. `path` starts at the repository's root. */
  async function open(path = BLANK, { viewport, until = () => true } = {}) {
    const opened = await browser.open(path, viewport);
    onTestFinished(async () => {
      await opened.page.close();
      expectNone(opened.problems);
    });
    await waitFor(opened, until);
    return opened.page;
  }

  async function openShared() {
    shared ??= await browser.open(BLANK);
    onTestFinished(() => expectNone(shared.problems));
    return shared.page;
  }

  return {
    open,
    /** Calls an export of a module in a page. The module may import 'spall', three and Rapier as users do. */
    async call(module, name, ...args) {
      const page = await (sharesPage ? openShared() : open());
      // As text, since vitest would rewrite an import() in a function.
      return page.evaluate(`import('${module}').then((exported) => exported.${name}(...${JSON.stringify(args)}))`);
    },
  };
}
