import { type AssemblyPart, type Asset, assemble } from 'spall';
import type { BufferGeometry } from 'three';
import { hash } from '../stage/noise.js';
import { Mesher, type Point } from './mesher.js';
import type { Finish } from './surfaces.js';

/** A hole in a wall, for glass. */
export interface Opening {
  center: Point;
  size: [width: number, height: number];
  /** About Y. At 0 it faces +Z. */
  turn: number;
  kind: 'sash' | 'ribbon' | 'shop';
  /** The parts that hold its glass. */
  frame: string[];
}

/** What all copies of a story or a roof share. */
export interface Story {
  height: number;
  asset: Asset;
  /** Draws a copy until it first breaks. */
  whole: BufferGeometry;
  openings: Opening[];
}

/** A story as a list of blocks. Spall bonds those that touch, and cuts each into rubble. */
export class Blueprint {
  readonly openings: Opening[] = [];
  private readonly parts: AssemblyPart[] = [];
  private readonly whole: Mesher;

  constructor(
    readonly height: number,
    private readonly light?: (point: Point) => number,
  ) {
    this.whole = new Mesher(light);
  }

  /** Returns the part's ID. */
  add(name: string, corners: Point[], finishes: Finish | Finish[]): string {
    const id = `${name}-${this.parts.length}`;
    const weathering = 0.95 + 0.08 * hash(this.parts.length, 3);
    const worn = corners.slice(0, 6).map((_, face) => {
      const { band, color } = Array.isArray(finishes) ? finishes[face] : finishes;
      return { band, color: color.clone().multiplyScalar(weathering) };
    });
    this.parts.push({ id, mesh: new Mesher(this.light).solid(corners, worn).toMeshData() });
    this.whole.solid(corners, worn);
    return id;
  }

  build(piecesInBlock: number): Story {
    const asset = assemble(this.parts, { gap: 0.005, levels: [{ pieces: piecesInBlock }] });
    return { height: this.height, asset, whole: this.whole.toGeometry(), openings: this.openings };
  }
}
