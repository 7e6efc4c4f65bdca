import { type Camera, type DataTexture, type Object3D, Vector3 } from 'three';
import type { SpallError } from '../../base/error.js';
import type { Vec3 } from '../../base/vector.js';
import type { Destruction } from '../../destruction.js';
import { Runtime } from '../../runtime/runtime.js';
import type { Deformable } from '../../vehicle/deformable.js';
import { type AtlasStats, VehicleSystem } from '../../vehicle/system.js';
import type { Feature } from '../features.js';
import { type AtlasLayout, checkTexture, cornerOf, layoutIn, misfit, ownLayout, shortage } from './atlas-layout.js';
import { AtlasSlots } from './atlas-slots.js';
import { AtlasTexture } from './atlas-texture.js';
import { Car, rootOf, type Shape } from './car.js';
import { FineGeometries } from './fine-geometries.js';

/** In meters. */
const STILL_EYE = 0.001;
const eye = new Vector3();
const squaredDistance = ({ x, y, z }: Vec3): number => (x - eye.x) ** 2 + (y - eye.y) ** 2 + (z - eye.z) ** 2;

/** The deformable bodies that one view draws, and their atlas. */
export class Fleet implements Feature {
  readonly system: VehicleSystem;
  readonly cars = new Map<Deformable, Car>();
  private readonly slots = new AtlasSlots<Car>();
  private readonly geometries = new FineGeometries();
  /** As things were when the slots were last dealt out. `versions` is the sum of the lattices', and NaN if it is void. */
  private readonly assigned = { versions: Number.NaN, step: 0, eye: new Vector3() };
  private layout!: AtlasLayout;
  /** The `dents.maxSlots` that the layout was made for. */
  private maxSlots = 0;
  /** Made when the first body is damaged. */
  private atlas: AtlasTexture | undefined;
  private lent: DataTexture | undefined;

  constructor(
    private readonly view: Object3D,
    destruction: Destruction,
  ) {
    this.system = Runtime.of(destruction).system(VehicleSystem);
    this.system.atlases.add(this.readStats);
    this.layOut();
  }

  add(target: Deformable, shape: Shape): void {
    this.followSettings();
    const fault = target.plan.dents ? this.faultOf(target) : undefined;
    if (fault) throw fault;
    // A mesh has one stand-in, since it can be hidden only once.
    for (const car of this.cars.values())
      if (car.target === target || car.shape.model === shape.model) this.remove(car);
    const car = new Car(target, shape, this.geometries);
    this.cars.set(target, car);
    this.assigned.versions = Number.NaN;
    this.view.add(car.group);
    // At once, since the game may make a new car of the model before the next frame.
    target.followers.push({ dispose: () => car.isDisposed || this.remove(car) });
  }

  lend(texture: DataTexture | null): void {
    if (texture !== null) {
      checkTexture(texture);
      const fault = shortage(layoutIn(texture.image, this.system.runtime.settings));
      if (fault) throw fault;
    }
    this.lent = texture ?? undefined;
    this.layOut();
  }

  update(camera: Camera, alpha: number): void {
    this.followSettings();
    camera.getWorldPosition(eye);
    if (this.isAtlasStale()) this.assignSlots();
    const root = rootOf(this.view);
    for (const car of this.cars.values()) car.update(alpha, root);
  }

  /** Distances count only while some car waits for a slot, and only those that have changed. */
  private isAtlasStale(): boolean {
    const { assigned, slots } = this;
    let versions = 0;
    let hasMoved = false;
    for (const { version, body } of this.cars.keys()) {
      versions += version;
      hasMoved ||= slots.queued > 0 && body.movedAt >= assigned.step && !body.isParked;
    }
    const isStale =
      versions !== assigned.versions ||
      hasMoved ||
      (slots.queued > 0 && squaredDistance(assigned.eye) > STILL_EYE ** 2);
    assigned.versions = versions;
    return isStale;
  }

  private assignSlots(): void {
    this.assigned.step = this.system.runtime.physics.step;
    this.assigned.eye.copy(eye);
    for (const car of this.cars.values())
      if (car.wantsSlot) car.distance = squaredDistance(car.target.body.pose.position);
    this.slots.assign(this.cars.values(), this.upload);
  }

  private readonly upload = (car: Car): void => {
    this.atlas ??= new AtlasTexture(this.layout, this.lent);
    car.field.refresh();
    this.atlas.write(car.slot, car.field.nodes, car.field.counts.y);
    car.readFrom(this.atlas.texture, cornerOf(this.layout, car.slot));
  };

  private readonly readStats = (): AtlasStats => {
    const { used, capacity, queued, evicted, uploaded } = this.slots;
    return { slots: used, capacity, queued, evicted, uploaded };
  };

  private followSettings(): void {
    const { settings } = this.system.runtime;
    const { slotWidth, slotHeight } = this.layout;
    const isSameSlot = slotWidth === settings['dents.slotWidth'] && slotHeight === settings['dents.slotHeight'];
    if (!isSameSlot || this.maxSlots !== settings['dents.maxSlots']) this.layOut();
  }

  /** A setting may change in the middle of a game, so what no longer fits is told of, and not thrown. */
  private layOut(): void {
    const { settings } = this.system.runtime;
    this.layout = this.lent ? layoutIn(this.lent.image, settings) : ownLayout(settings);
    this.maxSlots = settings['dents.maxSlots'];
    this.slots.reset(this.layout.slots);
    this.assigned.versions = Number.NaN;
    this.atlas?.dispose();
    this.atlas = undefined;
    const messages = new Set<string>();
    for (const car of this.cars.values()) {
      const fault = this.faultOf(car.target);
      car.fits = !fault;
      if (fault && car.target.plan.dents) messages.add(`${fault} Until then its dents are kept, but not drawn.`);
      car.update();
    }
    for (const message of messages) console.warn(message);
  }

  private faultOf(target: Deformable): SpallError | undefined {
    return shortage(this.layout) ?? misfit(this.layout, target.plan.resolution);
  }

  private remove(car: Car): void {
    this.slots.release(car);
    this.assigned.versions = Number.NaN;
    this.cars.delete(car.target);
    car.dispose();
  }

  dispose(): void {
    for (const car of this.cars.values()) this.remove(car);
    this.atlas?.dispose();
    this.system.atlases.delete(this.readStats);
  }
}
