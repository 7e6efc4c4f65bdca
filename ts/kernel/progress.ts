import { setProgressListener } from '../../wasm/spall.js';
import type { KernelAsset } from './asset.js';
import { callKernel } from './module.js';

/** Runs `work`, and tells `report` as the module passes each stage. `report` must not throw or call the module. */
export function withProgress<T>(report: (share: number) => void, work: () => T): T {
  callKernel(() => setProgressListener({ report }));
  try {
    return work();
  } finally {
    setProgressListener(undefined);
  }
}

/** Builds each chunk's hulls now instead of on first use. */
export function buildHulls({ chunks, handle }: KernelAsset, report: (share: number) => void): void {
  for (let chunk = 0; chunk < chunks.length; chunk++) {
    report(chunk / chunks.length);
    callKernel(() => handle.hullSpans(chunk));
  }
}
