import { Reader, Writer } from '../../base/bytes.js';
import { describe } from '../../base/check.js';
import { SpallError } from '../../base/error.js';
import type { Replicator } from '../../runtime/replication.js';
import { type Restoration, refusal, type Saver } from '../../runtime/saving.js';
import { healthAfter } from '../../structure/props/rules.js';
import type { Changes } from './changes.js';
import { Row } from './row.js';
import type { FenceSystem } from './system.js';

const VERSION = 1;

/** The fences' part in world saves and in replication. Fragments are in neither. See docs/save-formats.md. */
export class FenceRecords implements Saver, Replicator<Row> {
  readonly feature = 'fence';
  readonly relays = ['damage', 'cue hit'];

  constructor(private readonly system: FenceSystem) {}

  save(): [string, Uint8Array][] {
    const named = [...this.system.rows].filter((row) => this.system.runtime.entities.isNamed(row));
    return named.map((row) => {
      if (row.calls === 0) return [row.id, this.write(row)];
      const message = `${describe(row.id)} has commands queued. Step first, so that they are committed.`;
      throw new SpallError('save/commands-queued', message);
    });
  }

  prepare(id: string, bytes: Uint8Array): Restoration {
    const [name, row] = [describe(id), this.system.runtime.entities.get(id)];
    if (!(row instanceof Row)) throw refusal(`The save holds the fence ${name}, which has not been made.`);
    if (row.calls > 0) throw refusal(`${name} has commands queued.`);
    const taken = readTaken(row, bytes);
    return {
      objection: () => (row.isDisposed ? `${name} was disposed before the restore was committed.` : undefined),
      queue: (verdict) => {
        row.calls++;
        this.system.queue(row, (changes) => verdict() || become(changes, taken, false));
      },
    };
  }

  holds(entity: object): boolean {
    return entity instanceof Row;
  }

  shape({ count, asset }: Row): string {
    return `${count} units of the asset ${asset.hash()}`;
  }

  write({ count, taken }: Row): Uint8Array {
    const broken = new Uint8Array(Math.ceil(count / 8));
    for (const [unit, lost] of taken) if (lost === Infinity) broken[unit >> 3] |= 1 << (unit & 7);
    const damaged = [...taken].filter(([, lost]) => lost < Infinity).sort(([a], [b]) => a - b);
    const writer = new Writer().whole(VERSION).whole(count).raw(broken).whole(damaged.length);
    for (const [unit, lost] of damaged) writer.whole(unit).raw(new Uint8Array(Float64Array.of(lost).buffer));
    return writer.take();
  }

  read(row: Row, bytes: Uint8Array, isNews: boolean): void {
    const taken = readTaken(row, bytes);
    this.system.queue(row, (changes) => become(changes, taken, isNews));
  }
}

function become(changes: Changes, taken: ReadonlyMap<number, number>, isNews: boolean): void {
  changes.isNews = isNews;
  for (const unit of new Set([...changes.row.taken.keys(), ...taken.keys()])) changes.set(unit, taken.get(unit) ?? 0);
  changes.isNews = true;
}

function readTaken({ id, count, plan }: Row, bytes: Uint8Array): Map<number, number> {
  const [name, reader, taken] = [describe(id), new Reader(bytes), new Map<number, number>()];
  const unsound = (): SpallError => refusal(`The state of the fence ${name} is damaged.`);
  try {
    if (reader.whole() !== VERSION) throw refusal(`The fence ${name} was saved by a later release. Update Spall.`);
    const saved = reader.whole();
    if (saved !== count) throw refusal(`The fence ${name} was saved with ${saved} units, but it has ${count}.`);
    const broken = reader.raw(Math.ceil(count / 8));
    for (let unit = 0; unit < count; unit++) if (broken[unit >> 3] & (1 << (unit & 7))) taken.set(unit, Infinity);
    reader.list(() => {
      const unit = reader.whole(count);
      const [lost] = new Float64Array(new Uint8Array(reader.raw(8)).buffer);
      if (!(lost > 0) || taken.has(unit)) throw unsound();
      // The game may have lowered the health since.
      taken.set(unit, healthAfter(plan.rules, lost) > 0 ? lost : Infinity);
    });
  } catch (error) {
    throw (error as SpallError).code === 'net/malformed' ? unsound() : error;
  }
  if (reader.left > 0) throw unsound();
  return taken;
}
