import type { ThreeElements } from '@react-three/fiber';
import { createElement, type ReactElement, type Ref, useEffect, useRef, useState } from 'react';
import { Group } from 'three';
import type { DestructionEvents } from '../runtime/events.js';
import type { Destructible } from '../structure/destructible.js';
import type { Prop } from '../structure/props/prop.js';
import type { BreakableOptions } from '../three/view.js';
import { useLatest, useSession } from './hooks.js';
import { useSame } from './same.js';
import { Slot } from './slot.js';

const HANDLERS = {
  contact: 'onContact',
  damage: 'onDamage',
  strain: 'onStrain',
  break: 'onBreak',
  crumble: 'onCrumble',
  respawn: 'onRespawn',
} as const;
type Heard = keyof typeof HANDLERS;
type Handlers = { [Type in Heard as (typeof HANDLERS)[Type]]?: (event: DestructionEvents[Type]) => void };

/** The options of `view.breakable`, the events of this one object, and the props of a `<group>`. */
export interface BreakableProps
  extends Omit<BreakableOptions, 'position' | 'rotation' | 'scale'>,
    Omit<ThreeElements['group'], 'ref' | 'id' | 'userData' | 'args'>,
    Handlers {
  /** Null while it has no mesh. */
  ref?: Ref<Destructible> | Ref<Prop>;
}

/** Makes its children one breakable object. A `<RigidBody>` around it or inside it lends its body. */
export function Breakable(props: BreakableProps): ReactElement {
  const session = useSession('<Breakable>');
  const latest = useLatest(props);
  const [node] = useState(createNode);
  const [, rethrow] = useState();
  const [arrived, setArrived] = useState<Slot>();
  const made = useRef<{ slot?: Slot; entity?: Destructible | null }>({}).current;
  const { ofGroup, placement, options, heard } = sortProps(props, node);
  const recipe = useSame({ options, placement });

  useEffect(() => {
    let detach: (() => void) | undefined;
    const slot = new Slot(
      {
        node,
        options: recipe.options,
        onEntity(entity) {
          made.entity = entity;
          detach?.();
          if (entity) entity.userData = latest.current.userData;
          detach = entity ? attach(latest.current.ref as Ref<Destructible>, entity) : undefined;
        },
        onEvent: (type, event) => latest.current[HANDLERS[type as Heard]]?.(event as never),
        // Thrown in a render, so that an error boundary gets it.
        onError: (error) =>
          rethrow(() => {
            throw error;
          }),
      },
      session,
    );
    made.slot = slot;
    session.slots.add(slot);
    setArrived(slot);
    session.invalidate();
    return () => {
      session.slots.remove(slot);
      node.position.setScalar(0);
      node.quaternion.identity();
    };
  }, [session, node, recipe, latest, made]);

  // This comes with the render in which the `<RigidBody>`s that mounted with it get their colliders.
  useEffect(() => arrived && session.slots.letFall(arrived), [session, arrived]);

  const types = useSame(heard);
  useEffect(() => {
    const stops = types.map((type) => session.hear(type));
    return () => {
      for (const stop of stops) stop();
    };
  }, [session, types]);

  useEffect(() => {
    if (made.entity) made.entity.userData = props.userData;
  }, [made, props.userData]);

  // Its children may have changed.
  useEffect(() => made.slot && session.slots.watch(made.slot));

  // React places and hides the outer group, and Spall the inner one, so neither undoes the other's work.
  return createElement('group', ofGroup, createElement('primitive', { object: node }, props.children));
}

function createNode(): Group {
  const node = new Group();
  // False keeps a ray from its children, or what is broken and hidden would still take clicks.
  node.raycast = () => node.visible;
  return node;
}

const PLACEMENT = /^(position|rotation|quaternion|scale|matrix)(-|$)/;
const OWN = ['ref', 'children', 'userData', ...Object.values(HANDLERS)];

/** What a group does not have is taken for an option, so that a misspelled one throws. */
function sortProps(
  props: BreakableProps,
  group: Group,
): { ofGroup: object; placement: object; options: BreakableOptions; heard: Heard[] } {
  const given = Object.entries(props).filter(([name, value]) => value !== undefined && !OWN.includes(name));
  const isOfGroup = (name: string): boolean => name !== 'id' && (name in group || /^on[A-Z]|-|^attach$/.test(name));
  const where = (test: (name: string) => boolean): object => Object.fromEntries(given.filter(([name]) => test(name)));
  return {
    ofGroup: where(isOfGroup),
    placement: where((name) => PLACEMENT.test(name)),
    options: where((name) => !isOfGroup(name)),
    heard: (Object.keys(HANDLERS) as Heard[]).filter((type) => props[HANDLERS[type]]),
  };
}

/** Returns what undoes it. */
function attach<T>(ref: Ref<T> | undefined, value: T): () => void {
  const set = (to: T | null): unknown =>
    typeof ref === 'function' ? ref(to) : ref && Object.assign(ref, { current: to });
  const cleanUp = set(value);
  return typeof cleanUp === 'function' ? (cleanUp as () => void) : () => set(null);
}
