// Scratches, folds and dirt, as ../dent-shader.ts and ../dirt-shader.ts draw them in GLSL.
import type { Float, Inputs, Vec3 } from './inputs.js';
import { type Noises, noisesOf } from './noise.js';

/** The marks on one fragment. `mark` finds them, and the rest put them on a material. */
export class Paint {
  /** The share of paint that is gone. */
  readonly bare: Float;
  /** The share of the surface that dirt hides. */
  readonly soiled: Float;
  private readonly wet: Float;
  /** The height of folds too fine for the lattice. */
  private readonly fold: Float;
  /** The color that shows is the paint's times `kept`, plus `added`. */
  private readonly kept: Float;
  private readonly added: Vec3;
  private readonly noises: Noises;

  constructor(private readonly inputs: Inputs) {
    const { property } = inputs;
    this.bare = property('float', 'spallBare');
    this.soiled = property('float', 'spallSoiled');
    this.wet = property('float', 'spallWet');
    this.fold = property('float', 'spallFold');
    this.kept = property('float', 'spallKept');
    this.added = property('vec3', 'spallAdded');
    this.noises = noisesOf(inputs);
  }

  mark(): void {
    const { If, dirt, float, place, vec3, wear } = this.inputs;
    const pixel = place.fwidth().length().toVar();
    const shade = float(1).toVar();
    for (const mark of [this.bare, this.soiled, this.wet, this.fold]) mark.assign(0);
    If(wear.y.greaterThan(0.03), () => this.crumple(shade));
    If(wear.x.greaterThan(0.004), () => this.scratch(pixel));
    this.kept.assign(shade.mul(this.bare.oneMinus()));
    this.added.assign(vec3(0.36, 0.37, 0.38).mul(shade.mul(this.bare)));
    If(dirt.a.greaterThan(0.002), () => this.soil(pixel));
  }

  private crumple(shade: Float): void {
    const { place, smoothstep, vec3, wear } = this.inputs;
    const { askew, noise } = this.noises;
    const crush = smoothstep(0.03, 0.5, wear.y).toVar();
    const broad = noise(askew(place.mul(vec3(4.6, 3.2, 2.8))));
    const fine = noise(askew(place.zxy).mul(8).add(broad));
    const ridge = broad.x.sub(0.5).abs().toVar();
    this.fold.assign(crush.mul(fine.x.mul(0.014).sub(ridge.mul(0.12))));
    // Less light gets into the troughs, and paint flakes off the ridges.
    shade.subAssign(crush.mul(ridge.mul(1.1).add(0.12)));
    const flake = noise(askew(place).mul(40)).x;
    this.bare.assign(smoothstep(0, 0.015, crush.mul(fine.y).mul(flake).mul(0.11).sub(0.03).sub(ridge)).mul(0.6));
  }

  private scratch(pixel: Float): void {
    const { place, select, smoothstep, vec3, wear } = this.inputs;
    const { askew, noise } = this.noises;
    const scraped = wear.x.min(1).toVar();
    // Streaks run along the car, and across its ends.
    const along = select(wear.z.greaterThan(0.75), place.zyx, place).toVar();
    const drift = noise(askew(along).mul(2.2));
    along.addAssign(vec3(0, drift.xy.mul(0.02)));
    const [fine, broad] = [vec3(2.5, 120, 60), vec3(1.6, 17, 11)].map((scale) => noise(along.mul(scale)));
    const streak = vec3(fine.x, broad.y, drift.z).dot(vec3(0.42, 0.36, 0.22));
    // From afar the streaks blur into a scuff.
    const blur = pixel.mul(5).min(0.12).add(0.025);
    const edge = scraped.mul(-0.26).add(0.76);
    const gone = smoothstep(edge.sub(blur), edge.add(blur), streak);
    this.bare.assign(this.bare.max(scraped.mul(5).min(1).mul(0.85).mul(gone)));
  }

  private soil(pixel: Float): void {
    const { clumping, dirt, mix, place, smoothstep, vec3 } = this.inputs;
    const { askew, drops, noise } = this.noises;
    const { wet } = this;
    // Spray is drawn out along the car.
    const broad = noise(askew(place.mul(vec3(2.2, 6.5, 5))));
    const middle = noise(askew(place.mul(vec3(10, 24, 20))).add(broad.mul(1.5)));
    // What is finer than a pixel turns into its mean.
    const sharpness = smoothstep(0.004, 0.016, pixel).oneMinus().toVar();
    const fine = mix(vec3(0.5), noise(askew(place).mul(85)), sharpness).toVar();

    const depth = vec3(broad.x, middle.x, fine.x)
      .dot(vec3(0.44, 0.34, 0.22))
      .sub(mix(0.84, 0.2, dirt.a))
      .toVar();
    const flung = place
      .mul(vec3(0.62, 1, 0.9))
      .add(middle.mul(0.012))
      .add(fine.mul(0.005))
      .toVar();
    const density = smoothstep(0.02, 0.55, dirt.a).mul(broad.y.add(0.35)).toVar();
    const drop = drops(askew(flung).mul(30), density.mul(0.6))
      .max(drops(askew(flung.zxy).mul(72), density))
      .toVar();
    const blur = pixel.mul(3).min(0.08).add(0.012);
    const spots = mix(smoothstep(0, pixel.mul(40).add(0.1), drop), density.mul(0.15), smoothstep(0.012, 0.035, pixel));
    const lumps = smoothstep(0.15, 0.7, clumping)
      .mul(smoothstep(blur.negate(), blur, depth).max(spots))
      .toVar();

    const patches = vec3(broad.z, middle.z, fine.z)
      .dot(vec3(0.6, 0.45, 0.25))
      .add(0.35);
    const dust = dirt.a.mul(mix(2.4, 0.6, smoothstep(0, 0.7, clumping))).mul(patches);
    const film = dust.negate().exp().oneMinus().toVar();
    const pooled = smoothstep(0.05, 0.3, depth.add(broad.z.sub(0.5).mul(0.25)));
    wet.assign(lumps.mul(pooled).mul(smoothstep(0.7, 1, clumping)));
    // Thin dirt dries pale, and thick dirt stays dark.
    const pale = dirt.rgb.mul(clumping.mul(0.9).add(1)).min(0.9).toVar();
    const mottle = vec3(middle.y, fine.y, wet)
      .dot(vec3(0.3, 0.25, -0.2))
      .add(0.72);
    const thick = mix(pale, dirt.rgb, wet.mul(0.45).add(0.55)).mul(mottle);
    this.kept.mulAssign(film.oneMinus().mul(lumps.oneMinus()));
    this.added.assign(mix(mix(this.added, pale, film), thick, lumps));
    this.soiled.assign(film.max(lumps));
    this.fold.addAssign(sharpness.mul(clumping).mul(depth.clamp(0, 0.4).mul(0.012).add(drop.max(0).mul(0.001))));
  }

  tint(): void {
    const { diffuseColor, mix, step, vec4 } = this.inputs;
    const alpha = mix(diffuseColor.a, 1, this.soiled.mul(step(0.01, diffuseColor.a)));
    diffuseColor.assign(vec4(diffuseColor.rgb.mul(this.kept).add(this.added), alpha));
  }

  /** Bump mapping without a parametrization (Mikkelsen, 2010). */
  folded(smooth: Vec3): Vec3 {
    const { Fn, positionView } = this.inputs;
    return Fn((builder) => {
      if (Reflect.get(builder, 'shaderStage') !== 'fragment') return smooth;
      const [normal, right, up] = [smooth, positionView.dFdx(), positionView.dFdy()].map((vector) => vector.toVar());
      const across = up.cross(normal).toVar();
      const area = right.dot(across).toVar();
      const tilt = across.mul(this.fold.dFdx()).add(normal.cross(right).mul(this.fold.dFdy())).toVar();
      return normal.sub(tilt.mul(area.sign().div(area.abs().max(tilt.length()).max(1e-20)))).normalize();
    })();
  }

  roughness(ofPaint: Float): Float {
    const { mix } = this.inputs;
    return mix(mix(ofPaint, 0.55, this.bare), this.wet.mul(-0.4).add(0.95), this.soiled);
  }

  metalness(ofPaint: Float): Float {
    return this.inputs.mix(ofPaint, 0.35, this.bare).mul(this.soiled.oneMinus());
  }

  glow(ofPaint: Vec3): Vec3 {
    return ofPaint.mul(this.soiled.mul(0.9).oneMinus());
  }
}
