import { copy, type Vec3 } from '../../base/vector.js';
import type { WoundRule } from '../../kernel/graph.js';
import type { Collision } from '../../physics/collision.js';
import type { ColliderOwner } from '../../runtime/entity.js';
import { cueHit } from '../effects.js';
import type { Piece } from '../piece.js';
import type { Command } from '../transactions.js';
import type { PropInstance } from './prop.js';
import { healthAfter, tollOf } from './rules.js';

/** Where harm to a prop came from. */
export interface Blow {
  /** Default: its center. */
  position?: Vec3;
  instigator?: unknown;
  collision?: Collision<ColliderOwner>;
  /** For the fragments of a prop that cannot move. */
  velocity?: Vec3;
}

/** The graph only adds the points up: no chunk is ever freed by them. */
const TALLY: WoundRule = { threshold: 1e30, accumulates: true, fadesBy: Infinity, supportDepth: 0, immuneDepths: 0 };

export function harmCommand(prop: PropInstance, amount: number, blow: Blow): Command {
  return {
    instances: [prop],
    apply(commit) {
      if (prop.immunity) return;
      const { rules, system, whole, health } = prop;
      const { collision, instigator, velocity } = blow;
      const lost = healthAfter(rules, rules.health - health + amount) > 0 ? amount : health;
      const piece = prop.pieceOf[0] as Piece;
      piece.body.refresh(system.runtime.physics.step);
      if (lost < health) commit.graph.wound(prop, lost, TALLY, 0);
      else {
        commit.shatter(prop);
        if (velocity) for (const { body } of prop.pieces) copy(velocity, body.captureDrift().linear);
      }

      const position = blow.position ?? piece.toWorld(whole.centroid);
      const share = system.runtime.settings['contacts.damageShare'];
      const joules = collision ? tollOf(rules, lost, collision, share) : lost * rules.joulesPerHealth;
      const hit = {
        position,
        radius: whole.radius,
        energy: joules,
        hitPoints: 0,
        impulse: 0,
        direction: undefined,
        target: prop,
        instigator,
      };
      const targets = [{ piece, leaves: piece.leaves, point: piece.toLocal(position), nearest: NEAREST }];
      commit.involve(prop, hit);
      // An impact has made its own sound, and a break by `damage` needs only that of the break.
      if (collision || (!blow.position && lost < health)) cueHit([{ hit, targets, collision }]);
      commit.noteBlow({ hit, targets, collision }, [{ instance: prop.index, health: lost, joules, bondsBroken: 0 }]);
    },
  };
}

const NEAREST = { leaf: 0, distance: 0 };

export function respawnCommand(prop: PropInstance): Command {
  const objection = (): string | undefined =>
    prop.isDisposed || prop.system.canRenew(prop) ? undefined : 'Its body has left the world, or was lent again.';
  return {
    instances: [prop],
    objection,
    apply(commit) {
      if (prop.isDisposed || objection()) return;
      prop.system.renew(prop);
      commit.involve(prop);
    },
  };
}
