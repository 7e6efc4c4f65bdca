import { Group, Matrix4, type Mesh } from 'three';
import type { Part } from '../../../vehicle/parts/part.js';
import type { Parts } from '../../../vehicle/parts/parts.js';
import type { Attachment, Car } from '../car.js';
import { DrawnPart } from './drawn-part.js';
import type { DrawnWindows } from './drawn-windows.js';
import type { ModelPart } from './find-parts.js';

const carToWorld = new Matrix4();

/** Draws what a car's crashes do besides dents: its parts and its windows. */
export class Wreck implements Attachment {
  readonly group = new Group();
  readonly drawn = new Map<Part, DrawnPart>();
  isInUse = false;
  windows: DrawnWindows | undefined;
  private readonly fromBody: Matrix4;
  /** A mirror must be hidden before the door that it was on is drawn. */
  private readonly innerFirst: DrawnPart[];
  private version = -1;

  constructor(
    private readonly car: Car,
    private readonly parts: Parts | undefined,
    models: readonly ModelPart[],
    private readonly showHelpers: () => void,
  ) {
    for (const [index, part] of parts?.list.entries() ?? [])
      this.drawn.set(part, new DrawnPart(car, part, models[index]));
    for (const { group } of this.drawn.values()) this.group.add(group);
    this.innerFirst = [...this.drawn.values()].reverse();
    this.group.name = `Spall ${car.target.id} parts`;
    this.group.visible = false;
    this.fromBody = car.shape.placement.clone().invert();
  }

  update(alpha: number): void {
    const version = this.parts?.version ?? 0;
    if (version !== this.version && this.windows) this.windows.isStale = true;
    if (version !== this.version || this.isInUse) this.updateParts(alpha);
    this.version = version;
    this.windows?.update();
  }

  private updateParts(alpha: number): void {
    const { model } = this.car.shape;
    model.updateWorldMatrix(true, false);
    carToWorld.multiplyMatrices(model.matrixWorld, this.fromBody);
    this.isInUse = false;
    for (const drawn of this.innerFirst) {
      drawn.update(carToWorld, alpha);
      this.isInUse ||= drawn.isDrawn;
    }
    this.group.visible = this.isInUse;
  }

  bake(): Mesh[] {
    this.update(1);
    return [...this.drawn.values()].flatMap((drawn) => drawn.bake());
  }

  dispose(): void {
    this.group.removeFromParent();
    for (const drawn of this.drawn.values()) drawn.undress();
    this.showHelpers();
  }
}
