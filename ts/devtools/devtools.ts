import type { Camera, Object3D } from 'three';
import { checkOptions, invalid, readBoolean, readChoice } from '../base/check.js';
import type { Destruction } from '../destruction.js';
import type { Scope } from '../diagnostics/profiler.js';
import { Runtime } from '../runtime/runtime.js';
import { type Feature, Features } from '../three/features.js';
import { Drawings } from './drawings/drawings.js';
import { OWN_SCOPE } from './overlay/frame-graph.js';
import { Overlay } from './overlay/overlay.js';

const CORNERS = ['top-right', 'top-left', 'bottom-right', 'bottom-left'] as const;

export interface DevtoolsOptions {
  /** False makes only the drawings, as where there is no document. */
  overlay?: boolean;
  /** False starts it folded to its graph. */
  open?: boolean;
  corner?: (typeof CORNERS)[number];
  /** The `code` of the key that folds and unfolds it, or false for none. Default `'Backquote'`. */
  key?: string | false;
  /** A positioned element to lie in. Default: the window. */
  parent?: HTMLElement;
}

export interface Devtools {
  /** Takes the overlay and the drawings away. Disposing the view does that too. */
  dispose(): void;
}

class Tools implements Feature {
  readonly isLast = true;
  readonly runtime: Runtime;
  parts: { drawings: Drawings; overlay: Overlay | undefined; scope: Scope } | undefined;

  constructor(_view: Object3D, destruction: Destruction) {
    this.runtime = Runtime.of(destruction);
  }

  update(_camera: Camera, alpha: number): void {
    const { parts, runtime } = this;
    if (runtime.isDisposed || runtime.physics.isFreed) this.dispose();
    else if (parts) {
      parts.scope.begin();
      parts.drawings.update(alpha);
      parts.overlay?.countFrame();
      parts.scope.end();
    }
  }

  dispose(): void {
    this.parts?.drawings.dispose();
    this.parts?.overlay?.dispose();
    this.parts = undefined;
  }
}

/**
 * Puts a console, a frame-time graph and budget bars over the page, and lets a `DestructionView` draw what `show`
 * switches on. It follows the view's `update`. A second call takes the place of the first.
 */
export function devtools(view: Object3D, options: DevtoolsOptions = {}): Devtools {
  checkOptions('devtools()', options, ['overlay', 'open', 'corner', 'key', 'parent']);
  const { overlay = true, open = true, corner = CORNERS[0], key = 'Backquote', parent } = options;
  const placement = { isOpen: readBoolean('open', open), corner: readChoice('corner', corner, CORNERS), key, parent };
  const hasOverlay = readBoolean('overlay', overlay) && typeof document !== 'undefined';
  if (key !== false && typeof key !== 'string') throw invalid('key', "a key's code, such as 'F2', or false", key);
  if (parent !== undefined && typeof parent?.append !== 'function') throw invalid('parent', 'an element', parent);

  const tools = Features.of(view, Tools);
  const runtime = tools.runtime.alive();
  tools.dispose();
  const parts = {
    drawings: new Drawings(view, runtime),
    overlay: hasOverlay ? new Overlay(runtime, placement) : undefined,
    scope: runtime.profiler.scope(OWN_SCOPE),
  };
  tools.parts = parts;
  return {
    dispose() {
      if (tools.parts === parts) tools.dispose();
    },
  };
}
