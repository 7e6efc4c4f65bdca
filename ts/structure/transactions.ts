import type { Commit } from './commit.js';
import type { Instance } from './instance.js';
import type { Cut } from './live/cutter.js';

/** Something that waits for the next step. */
export interface Command {
  readonly instances: readonly Instance[];
  /** Why it can no longer be carried out. All commands are asked before any is applied. */
  objection?(): string | undefined;
  readonly isCollision?: boolean;
  /** What must be cut before it is applied. Each is asked for once the last is made. */
  cuts?(): Iterator<Cut>;
  /** Called in each step that it must wait out. */
  onWait?(): void;
  apply(commit: Commit): void;
}

/**
 * An instance's batch is the calls that name it before one step. A call may name several, which ties their batches
 * together. If one call cannot be carried out, none that is tied to it is.
 */
export class Transactions {
  private readonly calls: Command[] = [];
  /** They are not the game's calls, so they neither hold up a checkpoint nor fail a batch. */
  private readonly collisions: Command[] = [];

  get hasWork(): boolean {
    return this.calls.length + this.collisions.length > 0;
  }

  queueCall(command: Command): void {
    this.calls.push(command);
    for (const instance of command.instances) {
      instance.hasCalls = true;
      if (instance.status !== 'unattached') instance.status = 'queued';
    }
  }

  queueCollision(command: Command): void {
    this.collisions.push(command);
  }

  /** Empties the queue. Returns the commands to apply, and marks the instances of the rest as failed. */
  admit(): Command[] {
    const calls = this.calls.splice(0);
    const errors = findErrors(calls);
    const isSound = (command: Command): boolean => !command.instances.some((instance) => errors.has(instance));
    // A restore replaces the state in which they happened.
    const collisions = this.collisions.splice(0).filter(({ instances }) => !instances.some((one) => one.isRestoring));
    const all = collisions.concat(calls);

    for (const { instances } of calls) {
      for (const instance of instances) instance.hasCalls = instance.isRestoring = false;
    }
    for (const [instance, error] of errors) instance.conclude(error);
    return errors.size > 0 ? all.filter(isSound) : all;
  }
}

function findErrors(calls: readonly Command[]): Map<Instance, string> {
  const errors = new Map<Instance, string>();
  const fail = ({ instances }: Command, error: string): void => {
    for (const instance of instances) if (!errors.has(instance)) errors.set(instance, error);
  };
  for (const call of calls) {
    const error = call.objection?.();
    if (error) fail(call, error);
  }
  // The loop reaches the instances that it adds.
  for (const [instance, error] of errors) {
    for (const call of calls) if (call.instances.includes(instance)) fail(call, error);
  }
  return errors;
}
