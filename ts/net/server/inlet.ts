// What comes from one client. It is read and limited at once, and acted on in the next step.
import { Budget } from '../../base/budget.js';
import { malformed } from '../../base/bytes.js';
import { describe } from '../../base/check.js';
import type { SpallError } from '../../base/error.js';
import type { Settings } from '../../settings/definitions.js';
import type { Traffic } from '../connection.js';
import { Kind, MAX_BYTES, open } from '../wire/envelope.js';
import { type Note, readNotes } from '../wire/notes.js';

/** The server's buckets hold more than the sender's, because a network delivers in bursts. */
const SLACK = 1.5;
/** On average. One message has room for two thousand, and each is work. */
const NOTES_PER_MESSAGE = 8;

export class Inlet {
  readonly notes: Note[] = [];
  /** Set once, if it speaks another version. */
  fault: SpallError | undefined;
  private readonly messages = new Budget(SLACK);
  private readonly allNotes = new Budget(SLACK);
  private readonly requests = new Budget(SLACK);
  private session: number | undefined;
  private nextSequence = 0;

  constructor(
    private readonly peer: string,
    private readonly settings: Readonly<Settings>,
    private readonly traffic: Traffic,
  ) {}

  receive(bytes: Uint8Array, time: number): void {
    const { traffic, settings } = this;
    traffic.received(bytes);
    if (!this.messages.take(settings['net.maxMessagesPerSecond'], time)) traffic.drop('flooding');
    else {
      try {
        this.read(bytes, time);
      } catch (error) {
        const fault = traffic.dropFor(error);
        this.fault ??= fault;
      }
    }
  }

  private read(bytes: Uint8Array, time: number): void {
    const { kind, reader } = open(bytes, MAX_BYTES.fromClient, `The client ${describe(this.peer)}`);
    if (kind !== Kind.notes) throw malformed();
    const [session, sequence] = [reader.fixed(2), reader.whole()];
    const rate = NOTES_PER_MESSAGE * this.settings['net.maxMessagesPerSecond'];
    const notes = readNotes(reader, () => this.allNotes.take(rate, time));
    if (!notes) {
      this.traffic.drop('flooding');
      return;
    }
    // A new client on an old connection counts from 0, and knows nothing.
    if (session !== (this.session ?? session)) this.notes.push({ type: 'snapshot' });
    else if (sequence < this.nextSequence) {
      this.traffic.drop('repeated');
      return;
    }
    this.session = session;
    this.nextSequence = sequence + 1;
    for (const note of notes) {
      const isOver = note.type === 'request' && !this.requests.take(this.settings['net.maxRequestsPerSecond'], time);
      if (isOver) this.traffic.drop('flooding');
      else this.notes.push(note);
    }
  }
}
