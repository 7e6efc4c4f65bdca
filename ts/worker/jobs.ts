// What a worker can do, by name. A job's input and output are plain data, and its typed arrays are moved, not copied.
import { SharedAsset } from '../assets/asset.js';
import { type FractureOptions, fracture } from '../assets/fracture.js';
import type { MeshData } from '../kernel/mesh-data.js';
import { init } from '../kernel/module.js';
import { buildHulls, withProgress } from '../kernel/progress.js';
import { buildBlocks } from '../kernel/vehicle/blocks.js';
import { vehicleModule } from '../kernel/vehicle/module.js';

type Report = (share: number) => void;

/** The cut's share of the progress. The hulls take nearly all the rest. */
const CUT_SHARE = 0.5;

interface Job {
  /** Its name in stats and traces. */
  scope: `${string}.worker`;
  /** Starts the module that came with the job. */
  load(module: WebAssembly.Module): unknown;
  run(input: never, report: Report): unknown;
}

export const JOBS: Record<string, Job> = {
  blocks: { scope: 'collision.worker', load: (module) => vehicleModule.adopt(module), run: buildBlocks },
  fracture: { scope: 'fracture.worker', load: (wasm) => init({ wasm }), run: fractureToBytes },
};

function fractureToBytes({ mesh, options }: { mesh: MeshData; options: FractureOptions }, report: Report): Uint8Array {
  report(0);
  const asset = withProgress(
    (share) => report(CUT_SHARE * share),
    () => fracture(mesh, options),
  );
  try {
    buildHulls(SharedAsset.kernelOf(asset), (share) => report(CUT_SHARE + (0.98 - CUT_SHARE) * share));
    return asset.toBytes();
  } finally {
    asset.dispose();
  }
}
