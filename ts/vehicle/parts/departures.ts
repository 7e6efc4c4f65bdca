// Takes a car's parts from where they are to where their damage calls for: a build, then room, then a body.
import { centerOf } from '../../base/box.js';
import { compose, identityPose, type Pose, toLocal, toWorld, unturnedAt } from '../../base/pose.js';
import { distance, length } from '../../base/vector.js';
import type { Body } from '../../physics/body.js';
import type { Carver, Cutouts } from '../blocks/cutouts.js';
import { displacementIn, keepDents, spreadDents } from './kept-dents.js';
import type { Part, PartShape } from './part.js';
import { PartBody } from './part-body.js';
import type { Parts } from './parts.js';
import { movedPoints, type Place, Room } from './room.js';

/** Steps between a blocked part's looks for room. */
const RETRY_STEPS = 6;
/** A torn part within this share of the body's length of its place is still in its hole. */
const IN_PLACE = 0.06;
const MOST_ROOMS = 16;

export class Departures implements Carver {
  hullsBuilt = 0;
  /** Oldest first. */
  private cut: Part[] = [];
  /** By hull. Rapier takes longer to build one than to answer for it, and a part that leaves asks many times. */
  private readonly rooms = new Map<Float32Array, Room>();

  constructor(private readonly parts: Parts) {}

  get hasHoles(): boolean {
    return this.cut.length > 0;
  }

  private get isDeforming(): boolean {
    return this.parts.system.runtime.settings['collision.deform'];
  }

  /** In the commit. */
  prepare(part: Part): void {
    const { system } = this.parts;
    const { wish, waitingFor } = part;
    if (!wish) {
      if (waitingFor) this.wait(part, undefined);
      return;
    }
    if (waitingFor === 'room') {
      if (system.runtime.physics.step < part.retryAt) return;
      if (!this.findRoom(part)) return void this.wait(part, 'room');
    }
    if (wish === 'swinging' && !system.takeHinge(part)) return void this.wait(part, 'hinge');
    if (waitingFor !== 'build') this.order(part);
    // The pool settles its caps before the flush.
    if (wish === 'torn') system.runtime.debris.add(part);
  }

  private order(part: Part): void {
    const { away } = part;
    const { car } = this.parts;
    part.waitingFor = 'build';
    part.landedAt = Number.NaN;
    const dents = part.isOnBody && part.carrier?.shape?.dents;
    if (dents) {
      // It leaves a part that has left the body, so there is nothing to cut.
      const nodes = spreadDents(car.plan, dents);
      const position = displacementIn(car.plan, nodes, centerOf(part.plan.box));
      part.shape = this.shapeOf(part, movedPoints(part.plan.points, unturnedAt(position)), nodes);
      part.hasLanded = true;
      return;
    }
    // One that has swung clear has its hull and its hole already.
    part.hasLanded = away !== undefined && !this.ask(away.hull, (room) => room.touches(car, away.body.pose));
    if (part.hasLanded) return;
    this.setCut(part, true);
    car.blocks.recut();
  }

  private wait(part: Part, reason: 'room' | 'hinge' | undefined): void {
    const { system } = this.parts;
    part.waitingFor = reason;
    part.retryAt = system.runtime.physics.step + RETRY_STEPS;
    if (!part.isOnBody) return;
    system.hinges.delete(part);
    system.runtime.debris.remove(part);
    if (reason !== 'room') this.setCut(part, false);
  }

  setCut(part: Part, isCut: boolean): void {
    if (part.isCut === isCut) return;
    part.isCut = isCut;
    this.cut = isCut ? [...this.cut, part] : this.cut.filter((other) => other !== part);
    this.parts.car.blocks.recut();
  }

  cutouts(): Cutouts {
    const held = this.cut.filter((part) => part.waitingFor === 'build' && !part.hasLanded);
    const dented = held.filter((part) => part.isOnBody && part.kind !== 'wheel');
    const obstacles = this.cut.flatMap((part) => {
      const { away } = part;
      if (!away) return held.includes(part) && !dented.includes(part) ? [this.wheelOf(part)] : [];
      // The dent that tears it off has moved its hinge, and the blocks must be clear of where that takes it.
      if (held.includes(part) && away.hinge?.isLive) away.followHinge(true);
      const pose = away.poseOnCar();
      if (held.includes(part)) away.cutAround = pose;
      const isInPlace =
        part.state === 'torn' && !away.isRemoved && length(pose.position) < IN_PLACE * this.parts.length;
      return isInPlace || held.includes(part) ? [movedPoints(away.hull, pose)] : [];
    });
    return {
      holes: this.cut.map((part) => part.plan.hole),
      parts: dented.map((part) => part.plan.points),
      obstacles,
      land: (hulls, nodes) => {
        for (const part of held.filter(({ waitingFor }) => waitingFor === 'build')) {
          const hull = hulls[dented.indexOf(part)];
          if (hull) this.hullsBuilt++;
          if (part.isOnBody) part.shape = this.shapeOf(part, hull?.points ?? part.plan.points, nodes);
          part.hasLanded = true;
          part.landedAt = this.parts.system.runtime.physics.step;
        }
      },
    };
  }

  private wheelOf(part: Part): Float32Array {
    return movedPoints(part.plan.points, this.homeOf(part));
  }

  private homeOf(part: Part): Pose {
    if (part.carrier?.away) return part.carrier.away.poseOnCar();
    return part.kind === 'wheel' ? this.parts.wheels.poseOf(part) : identityPose();
  }

  private shapeOf(part: Part, hull: Float32Array, nodes: Float32Array): PartShape {
    const isCarried = (other: Part | undefined): boolean =>
      other !== undefined && (other === part || isCarried(other.parent));
    const boxes = this.parts.list.filter(isCarried).map((other) => other.plan.box);
    return { hull, dents: keepDents(this.parts.car.plan, nodes, boxes) };
  }

  private findRoom(part: Part, isCutOut = false): Place | undefined {
    const outward = part.wish === 'torn' ? part.plan.outward : undefined;
    return this.ask(part.shape?.hull ?? part.plan.points, (room) => room.find(this.homeOf(part), outward, isCutOut));
  }

  private ask<T>(hull: Float32Array, question: (room: Room) => T): T {
    const { distance: scope } = this.parts.system.scopes;
    scope.begin();
    let room = this.rooms.get(hull);
    if (!room) {
      if (this.rooms.size === MOST_ROOMS) this.freeRooms();
      room = new Room(this.parts, hull);
      this.rooms.set(hull, room);
    }
    const answer = question(room);
    scope.end();
    return answer;
  }

  freeRooms(): void {
    for (const { probe } of this.rooms.values()) probe.free();
    this.rooms.clear();
  }

  /** In the flush, after the blocks'. */
  release(part: Part): void {
    const { parts } = this;
    const { wish } = part;
    if (!wish || part.waitingFor !== 'build') return;
    const { blocks } = parts.car;
    if ((!part.hasLanded && this.isDeforming) || blocks.system.isStepTaken || !parts.car.body.live?.isEnabled()) {
      parts.system.runtime.debris.remove(part);
      return;
    }
    let place: Place | undefined;
    if (!part.away) {
      if (!part.hasLanded) part.shape = this.shapeOf(part, part.plan.points, parts.car.lattice.copyNodes());
      const isNew = part.hasLanded && part.isCut && blocks.changedAt === part.landedAt;
      // A wheel has moved with its suspension since the build began.
      place = this.findRoom(part, isNew && part.kind !== 'wheel');
      if (!place) return void this.wait(part, 'room');
      part.away = new PartBody(
        part,
        (part.shape as PartShape).hull,
        place.pose,
        (part.carrier?.away ?? parts.car).body.readDrift(),
      );
    } else this.backOut(part.away);
    part.waitingFor = undefined;
    parts.enter(part, wish);
    this.embody(part, place?.isClear);
  }

  /** A part that swings does not touch its car, so it may have turned into the blocks while they were built. */
  private backOut(away: PartBody): void {
    const { car, system } = this.parts;
    const { body, hull, cutAround } = away;
    away.cutAround = undefined;
    if (!cutAround || !this.ask(hull, (room) => room.touches(car, body.pose))) return;
    const [pose, drift] = [compose(car.body.pose, cutAround), body.readDrift()];
    drift.center = toWorld(pose, toLocal(body.pose, drift.center));
    body.teleport(pose, drift, system.runtime.physics.step);
    body.resumeDrift();
  }

  /** Brings Rapier up to date with a part that has left its place. */
  embody(part: Part, isClear = false): void {
    const { car, system, collisionGroups } = this.parts;
    const away = part.away as PartBody;
    if (!away.body.rigid) {
      away.create(collisionGroups);
      system.newBodies.push(away);
    }
    if (part.state === 'swinging') away.hang();
    else away.unhang();
    if (!isClear) away.passThrough(this.overlapsOf(away));
    car.system.runtime.link?.changed(car);
  }

  /** The bodies of its own car that it is inside. A hinge keeps it from touching the car already. */
  overlapsOf(away: PartBody): Body[] {
    const { car, system, length: reach } = this.parts;
    const { pose } = away.body;
    // On a client the server moves it, and it would shove a car that runs ahead of the server's.
    const isInCar = (room: Room): boolean =>
      system.runtime.isClient ? distance(pose.position, car.body.pose.position) < reach : room.touches(car, pose);
    return this.ask(away.hull, (room) => [
      ...(!away.hinge && isInCar(room) ? [car.body] : []),
      ...room.siblingsAt(pose),
    ]);
  }
}
