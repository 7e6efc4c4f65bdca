import { type Camera, Group, type Material, type Mesh, type Object3D } from 'three';
import { checkOptions, invalid, readNumber } from '../base/check.js';
import { disposedError, SpallError } from '../base/error.js';
import type { Destruction } from '../destruction.js';
import type { Scope } from '../diagnostics/profiler.js';
import { Runtime } from '../runtime/runtime.js';
import type { Destructible } from '../structure/destructible.js';
import { Instance } from '../structure/instance.js';
import type { Piece } from '../structure/piece.js';
import type { Prop } from '../structure/props/prop.js';
import { type AsProp, SPAWN_OPTIONS, type SpawnOptions } from '../structure/spawn-options.js';
import { AssetCache } from './asset-cache.js';
import { Batches, type Look } from './batches.js';
import { type Appearance, Binding } from './binding.js';
import { Features } from './features.js';
import { hide } from './hiding.js';
import { Interiors } from './interiors.js';
import { Original, placementOf } from './original.js';
import { ParticleDrawing } from './particles/drawing.js';
import { rehearseView } from './rehearsal.js';
import { readSource, SOURCE_OPTIONS, type Source, type SourceOptions } from './sources.js';

export interface BreakableOptions extends SpawnOptions, SourceOptions {
  /** For the cut faces. Default: one that fits the substance and the surface's color. */
  interiorMaterial?: Material;
}

const SHADOWED: Look = { castShadow: true, receiveShadow: true, renderOrder: 0, layerMask: 1 };

/** Draws a destruction. Add it to the scene, and call `update` before each render. */
export class DestructionView extends Group {
  readonly #destruction: Destruction;
  readonly #runtime: Runtime;
  readonly #bindings = new Map<Instance, Binding>();
  readonly #awake = new Set<Binding>();
  readonly #batches = new Batches(this);
  readonly #interiors = new Interiors();
  readonly #assets = new AssetCache();
  readonly #features: Features;
  readonly #scopes: Record<'update' | 'prepare', Scope>;
  readonly #removeCounters: () => void;
  /** Whether bared faces from earlier frames still wait. */
  #isBehind = false;
  #isDisposed = false;

  constructor(destruction: Destruction) {
    super();
    this.#runtime = Runtime.of(destruction);
    this.#destruction = destruction;
    this.#features = new Features(this, destruction);
    Features.of(this, ParticleDrawing);
    this.name = 'DestructionView';
    const { profiler } = this.#runtime;
    this.#scopes = { update: profiler.scope('view.update'), prepare: profiler.scope('view.prepare') };
    this.#removeCounters = profiler.addCounters('view', () => {
      return {
        objects: this.#bindings.size,
        awake: this.#awake.size,
        assets: this.#assets.count,
        batches: this.#batches.count,
      };
    });
  }

  /**
   * Makes an object breakable where it stands. It follows its body and draws itself until it first breaks; then it
   * is hidden, and the view draws its pieces. Disposing the result shows it again.
   */
  breakable(object: Object3D, options: BreakableOptions & AsProp): Prop;
  breakable(object: Object3D, options?: BreakableOptions): Destructible;
  breakable(object: Object3D, options: BreakableOptions = {}): Destructible {
    this.#assertAlive();
    checkOptions('breakable()', options, [...SPAWN_OPTIONS, ...SOURCE_OPTIONS, 'interiorMaterial']);
    const { fracture, fragments, fragmentCollider, fragmentGap, interiorMaterial, ...spawnOptions } = options;
    if (!object?.isObject3D) throw invalid('The object', 'a THREE.Object3D, such as a Mesh or a loaded scene', object);
    if (interiorMaterial !== undefined) checkMaterial('interiorMaterial', interiorMaterial);
    if (options.prop) rehearseView(this.#destruction, DestructionView);

    this.#scopes.prepare.begin();
    let source: Source | undefined;
    try {
      const { position, rotation, scale, shear } = placementOf(object);
      const how = { fracture, fragments, fragmentCollider, fragmentGap };
      source = readSource(object, shear, how, this.#assets, Boolean(options.prop));
      const { asset, materials, meshes, toHide, release } = source;
      const outer = surfaceMaterials(materials, asset.interiorMaterialIndex);
      const placed = {
        position: options.position ?? position,
        rotation: options.rotation ?? rotation,
        scale: options.scale ?? scale,
      };
      const instance = this.#destruction.spawn(asset, { ...spawnOptions, ...placed }) as Instance;
      const original = new Original(object, shear, options.scale !== undefined, options.position !== undefined);
      // The options may put it somewhere else.
      if (options.position ?? options.rotation ?? options.scale)
        original.moveTo((instance.pieceOf[0] as Piece).pose(), instance.plan.scale);
      const show = hide(toHide);
      this.#bind(instance, {
        materials: [...outer, interiorMaterial],
        lookOf: looksOf(meshes),
        original,
        onRelease: () => {
          show();
          release();
        },
      });
      return instance;
    } catch (error) {
      source?.release();
      throw error;
    } finally {
      this.#scopes.prepare.end();
    }
  }

  /**
   * Draws a destructible that `spawn` made. One material serves all outer faces; an array is read by material index.
   * Cut faces take the entry at the asset's `interiorMaterialIndex`, or without one a material that fits the substance.
   */
  bind(target: Destructible, materials: Material | Material[]): void {
    this.#assertAlive();
    if (!(target instanceof Instance) || target.system.runtime !== this.#runtime) {
      throw invalid('The target', "a destructible of this view's destruction", target);
    }
    if (target.isDisposed) throw disposedError('This destructible');
    const list = [materials].flat();
    for (const [index, material] of list.entries()) checkMaterial(`materials[${index}]`, material);
    if (target.plan.prop) rehearseView(this.#destruction, DestructionView);
    const { interiorMaterial } = target.asset;
    this.#bind(target, {
      materials: [...surfaceMaterials(list, interiorMaterial), list[interiorMaterial]],
      lookOf: () => SHADOWED,
    });
  }

  #bind(instance: Instance, appearance: Appearance): void {
    this.#bindings.get(instance)?.release();
    this.#bindings.set(instance, new Binding(instance, appearance, this.#batches, this.#interiors, this.#awake));
  }

  /** `alpha` runs from 0 at the step before last to 1 at the last, for games that draw between steps. */
  update(camera: Camera, alpha = 1): void {
    if (this.#isDisposed) throw disposedError('This view');
    if (!camera?.isCamera) throw invalid('The camera', 'a THREE.Camera', camera);
    const share = alpha === 1 ? 1 : Math.min(1, Math.max(0, readNumber('alpha', alpha)));
    this.#scopes.update.begin();
    camera.updateWorldMatrix(true, false);
    const eye = camera.matrixWorld.elements;
    this.#runtime.viewers.seeFrom(eye[12], eye[13], eye[14]);
    const { step, leisure } = this.#runtime.physics;
    const most = this.#runtime.settings['lod.baredPerFrame'] || Infinity;
    const allowance = { leaves: this.#isBehind ? most * Math.max(leisure, 0.25) : most };
    for (const binding of this.#awake) {
      if (binding.instance.isDisposed) {
        this.#bindings.delete(binding.instance);
        binding.release();
      } else if (!binding.update(step, share, allowance)) this.#awake.delete(binding);
    }
    this.#isBehind = allowance.leaves <= 0;
    this.#batches.refresh(this.#bindings.size > 0);
    this.#features.update(camera, share);
    this.#scopes.update.end();
  }

  /** An empty group, so that a scene with a view in it can be cloned. Pieces belong to one view. */
  override clone(): this {
    return new Group().copy(this, false) as this;
  }

  /** Frees what the view made and shows the originals again. The destructibles live on. */
  override dispose(): void {
    if (this.#isDisposed) return;
    this.#isDisposed = true;
    for (const binding of this.#bindings.values()) binding.release();
    this.#bindings.clear();
    this.#batches.refresh(false);
    this.#batches.poses.dispose();
    this.#interiors.dispose();
    this.#features.dispose();
    this.#removeCounters();
  }

  #assertAlive(): void {
    if (this.#isDisposed) throw disposedError('This view');
    this.#runtime.alive();
  }
}

export function checkMaterial(name: string, material: Material): void {
  if (!material?.isMaterial) throw invalid(name, 'a THREE.Material', material);
}

/** One material for each index below the interior's. */
export function surfaceMaterials(materials: Material[], count: number): Material[] {
  if (materials.length === 1) return new Array(count).fill(materials[0]);
  if (materials.length >= count) return materials.slice(0, count);
  throw new SpallError(
    'options/invalid',
    `The asset has ${count} outer materials, but ${materials.length} were given.`,
  );
}

/** Pieces cast shadows, sort and sit in layers as the mesh that had their material did. */
function looksOf(meshes: Mesh[]): (material: Material) => Look {
  const uses = (mesh: Mesh, material: Material): boolean =>
    Array.isArray(mesh.material) ? mesh.material.includes(material) : mesh.material === material;
  return (material) => {
    const { castShadow, receiveShadow, renderOrder, layers } = meshes.find((mesh) => uses(mesh, material)) ?? meshes[0];
    return { castShadow, receiveShadow, renderOrder, layerMask: layers.mask };
  };
}
