import { createElement } from 'react';
import { renderToString } from 'react-dom/server';
import { expect, test } from 'vitest';

test('it imports on a server, where a canvas renders none of its children', async () => {
  const [{ Canvas }, { Breakable, DestructionProvider }] = await Promise.all([
    import('@react-three/fiber'),
    import('spall/react'),
  ]);
  const page = createElement(Canvas, null, createElement(DestructionProvider, null, createElement(Breakable)));
  expect(globalThis.document).toBeUndefined();
  expect(renderToString(page)).toContain('<canvas');
});
