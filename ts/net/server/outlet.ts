// What goes to one client, within its budget.
import { Writer } from '../../base/bytes.js';
import { distance, type Vec3 } from '../../base/vector.js';
import type { Settings } from '../../settings/definitions.js';
import type { Send, Traffic } from '../connection.js';
import { begin, Kind, MAX_BYTES, seal } from '../wire/envelope.js';
import { GRAIN, PoseWriter } from '../wire/poses.js';
import type { Mover } from './movers.js';
import { select } from './select.js';

/** Room for the envelope, a header, and the largest pose. */
const MARGIN_BYTES = 48;
/** Reliable bytes go out whatever the budget, and poses wait until they are paid for, but no longer than this. */
const LONGEST_DEBT = 1;
/** At this distance from the viewer, in meters, movement counts half. */
const HALF_DISTANCE = 10;

const writer = new Writer();
let [urgencies, ranked] = [new Float64Array(), new Float64Array()];

export class Outlet {
  viewer: Vec3 | undefined;
  /** The bytes that it may still be sent. */
  private credit = 0;
  private sequence = 0;
  private posesDueAt: number | undefined;
  /** Learned from the last message. */
  private bytesPerPose = 11;

  constructor(
    private readonly send: Send,
    /** Its place among those connected now. */
    readonly seat: number,
    /** Tells its messages from those of an earlier connection. */
    private readonly session: number,
    private readonly settings: Readonly<Settings>,
    private readonly traffic: Traffic,
  ) {}

  earn(seconds: number): void {
    const rate = 125 * this.settings['net.kilobitsPerSecond'];
    const most = rate * Math.max(seconds, 1.5 / this.settings['net.sendRate']);
    this.credit = Math.min(most, Math.max(this.credit, -rate * LONGEST_DEBT) + rate * seconds);
  }

  /** In as many messages as it takes. */
  sendRecords(records: Uint8Array, isSnapshot: boolean, time: number): void {
    const size = MAX_BYTES.reliable - MARGIN_BYTES;
    for (let at = 0; at === 0 || at < records.length; at += size) {
      this.begin(isSnapshot && at === 0 ? Kind.snapshot : Kind.update, time);
      writer.whole(2 * this.sequence++ + Number(at + size < records.length)).raw(records.subarray(at, at + size));
      this.finish(true);
    }
  }

  /** Those that have gone farthest since the client last heard of them, by how near they are to its viewer. */
  sendPoses(moving: readonly Mover[], time: number): number {
    const interval = 1 / this.settings['net.sendRate'];
    // The golden ratio spreads the clients over the steps.
    this.posesDueAt ??= time + interval * ((this.seat * 0.618) % 1);
    if (time < this.posesDueAt - 1e-4) return 0;
    this.posesDueAt = Math.max(this.posesDueAt + interval, time);
    const room = Math.floor(this.credit / this.bytesPerPose);
    if (moving.length === 0 || room === 0 || this.credit < MARGIN_BYTES) return 0;

    const least = this.rank(moving, room);
    const creditBefore = this.credit;
    let [poses, count] = [undefined as PoseWriter | undefined, 0];
    // Those that tie for the last places must not take the places of the more urgent.
    let ties = room;
    for (let index = 0; index < moving.length; index++) if (urgencies[index] > least) ties--;
    for (let index = 0; index < moving.length; index++) {
      if (urgencies[index] < least || (urgencies[index] === least && ties-- <= 0)) continue;
      const mover = moving[index];
      poses ??= new PoseWriter(this.begin(Kind.poses, time), GRAIN.moving);
      poses.add(mover, mover.isLarge);
      mover.sent[this.seat] = mover.travel;
      count++;
      if (writer.length < MAX_BYTES.unreliable - MARGIN_BYTES) continue;
      this.finish(false);
      poses = undefined;
    }
    if (poses) this.finish(false);
    if (count > 8) this.bytesPerPose = (creditBefore - this.credit) / count;
    return count;
  }

  /** Fills `urgencies`, and returns the least that is among the `room` most urgent. */
  private rank(moving: readonly Mover[], room: number): number {
    const { viewer, seat } = this;
    const { length } = moving;
    if (urgencies.length < length) [urgencies, ranked] = [new Float64Array(2 * length), new Float64Array(2 * length)];
    for (let index = 0; index < length; index++) {
      const { travel, sent, pose } = moving[index];
      const farness = viewer ? distance(viewer, pose.position) / HALF_DISTANCE : 0;
      ranked[index] = urgencies[index] = (travel - (sent[seat] ?? 0)) / (1 + farness);
    }
    return Math.max(Number.MIN_VALUE, room < length ? select(ranked, length, length - room) : 0);
  }

  private begin(kind: number, time: number): Writer {
    return begin(writer, kind)
      .fixed(this.session, 2)
      .whole(Math.round(1000 * time));
  }

  private finish(isReliable: boolean): void {
    const bytes = seal(writer);
    this.credit -= bytes.length;
    this.traffic.send(this.send, bytes, isReliable);
  }
}
