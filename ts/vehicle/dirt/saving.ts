import { describe } from '../../base/check.js';
import { SpallError } from '../../base/error.js';
import type { Entities } from '../../runtime/entities.js';
import { type Restoration, refusal, type Saver } from '../../runtime/saving.js';
import type { Dirt } from './dirt.js';
import { isCar } from './system.js';

/** A clean car that has wheels is saved too, so that a restore cleans it. */
export class DirtSaver implements Saver {
  readonly feature = 'dirt';

  constructor(private readonly entities: Entities) {}

  save(): [string, Uint8Array][] {
    const named = this.entities.all().filter((entity) => this.entities.isNamed(entity));
    return named.filter(isCar).flatMap(({ id, dirt, wheels }): [string, Uint8Array][] => {
      if (!dirt.hasCalls) return dirt.grid || wheels ? [[id, bytesOf(dirt)]] : [];
      const message = `${describe(id)} has commands queued. Step first, so that they are committed.`;
      throw new SpallError('save/commands-queued', message);
    });
  }

  prepare(id: string, bytes: Uint8Array): Restoration {
    const [name, car] = [describe(id), this.entities.get(id)];
    if (!isCar(car))
      throw refusal(`The save holds the dirt of ${name}, but deformable() has made no body with that ID.`);
    if (car.dirt.hasCalls) throw refusal(`${name} has commands queued.`);
    const grid = car.dirt.gridFrom(bytes);
    const isDirty = grid.cover() > 0;
    grid.free();
    if (isDirty && car.plan.dirtScale === 0) throw refusal(`${name} was saved dirty, but its profile.dirtScale is 0.`);
    return {
      objection: () => (car.isDisposed ? `${name} was disposed before the restore was committed.` : undefined),
      queue: (verdict) => car.dirt.queueRestore(bytes, verdict),
    };
  }
}

function bytesOf(dirt: Dirt): Uint8Array {
  if (dirt.grid) return dirt.grid.toBytes();
  const clean = dirt.emptyGrid();
  const bytes = clean.toBytes();
  clean.free();
  return bytes;
}
