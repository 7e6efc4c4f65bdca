import type { Camera, Object3D } from 'three';
import { ParticleSystem } from '../../debris/particles/system.js';
import type { Destruction } from '../../destruction.js';
import type { Scope } from '../../diagnostics/profiler.js';
import { Runtime } from '../../runtime/runtime.js';
import type { Feature } from '../features.js';
import { Dust } from './dust.js';
import { Solids } from './solids.js';

/** Draws all particles in two calls. */
export class ParticleDrawing implements Feature {
  private readonly runtime: Runtime;
  private readonly particles: ParticleSystem;
  private readonly scope: Scope;
  // These are made ahead, or the first hit would wait for their tables and textures.
  private readonly solids: Solids;
  private readonly dust: Dust;
  private wasEmpty = true;

  constructor(view: Object3D, destruction: Destruction) {
    this.runtime = Runtime.of(destruction);
    this.particles = this.runtime.system(ParticleSystem);
    this.solids = new Solids(view);
    this.dust = new Dust(view);
    this.scope = this.runtime.profiler.scope('view.particles');
  }

  update(camera: Camera, alpha: number): void {
    const { chip, crumb, dust } = this.particles.pools;
    const isEmpty = chip.count + crumb.count + dust.count === 0;
    if (isEmpty && this.wasEmpty) return;
    this.wasEmpty = isEmpty;
    this.scope.begin();
    const lag = this.particles.lagAt(alpha);
    this.solids.draw(chip, crumb, camera, lag);
    this.dust.draw(dust, camera, lag);
    this.scope.end();
  }

  dispose(): void {
    this.solids.dispose();
    this.dust.dispose();
  }
}
