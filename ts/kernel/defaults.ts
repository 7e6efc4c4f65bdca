import type { AssetHandle } from '../../wasm/spall.js';
import { isObject } from '../base/check.js';
import { SpallError } from '../base/error.js';

export interface LeafDefaults {
  /** In kg/m³. Without one, the leaf has its substance's. */
  readonly density?: number;
  /** A bond has the lesser of its two leaves' values. */
  readonly bondHealth?: number;
  readonly isAnchored?: boolean;
}

const LEAF_ROW = 3;

/** What an asset carries to its instances. It is kept in the module, so that it is stored with the asset. */
export class AssetDefaults {
  private leafCache?: readonly LeafDefaults[];
  private optionCache?: Readonly<Record<string, unknown>>;

  constructor(private readonly handle: AssetHandle) {}

  /** One for each leaf, or none at all. */
  get leaves(): readonly LeafDefaults[] {
    if (!this.leafCache) {
      const table = this.handle.leafDefaults();
      this.leafCache = Array.from({ length: table.length / LEAF_ROW }, (_, leaf) => {
        const at = leaf * LEAF_ROW;
        return {
          density: table[at] || undefined,
          bondHealth: table[at + 1] || undefined,
          isAnchored: table[at + 2] > 0,
        };
      });
    }
    return this.leafCache;
  }

  set leaves(leaves: readonly LeafDefaults[]) {
    const rows = leaves.flatMap((leaf) => [leaf.density ?? 0, leaf.bondHealth ?? 0, leaf.isAnchored ? 1 : 0]);
    this.handle.setLeafDefaults(Float64Array.from(rows));
    this.leafCache = undefined;
  }

  /** Options that `spawn` checks and reads under its own. Each change gives a new object. */
  get options(): Readonly<Record<string, unknown>> {
    this.optionCache ??= parseOptions(this.handle.defaultOptions());
    return this.optionCache;
  }

  set options(options: Readonly<Record<string, unknown>>) {
    this.handle.setDefaultOptions(JSON.stringify(options));
    this.optionCache = undefined;
  }
}

function parseOptions(json: string): Record<string, unknown> {
  try {
    const options: unknown = JSON.parse(json || '{}');
    if (isObject(options)) return options;
  } catch {
    // Refused below.
  }
  throw new SpallError('options/invalid', "The asset's own options are not a JSON object.");
}
