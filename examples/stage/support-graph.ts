import type { Destructible } from 'spall';
import * as THREE from 'three';

const [SOUND, FAILING, BETWEEN_OBJECTS, ANCHOR] = [0x5dffb0, 0xff3b30, 0x3aa0ff, 0xffd23c].map(
  (hex) => new THREE.Color(hex),
);

const ON_TOP = { vertexColors: true, depthTest: false, transparent: true, fog: false, toneMapped: false };

/** Draws bonds as lines between their parts, over everything else. Anchors, and bonds between objects, get a dot. */
export class SupportGraph extends THREE.Group {
  private readonly lines = new THREE.LineSegments(new THREE.BufferGeometry(), new THREE.LineBasicMaterial(ON_TOP));
  private readonly dots = new THREE.Points(
    new THREE.BufferGeometry(),
    new THREE.PointsMaterial({ ...ON_TOP, size: 5, sizeAttenuation: false }),
  );

  constructor() {
    super();
    this.add(this.lines, this.dots);
    this.renderOrder = 1;
  }

  show(objects: readonly Destructible[]): void {
    const [lines, dots]: Vertex[][] = [[], []];
    for (const { b, other, position, from, to, health, fullHealth } of objects.flatMap((object) => object.bonds())) {
      const special = b === null ? ANCHOR : other && BETWEEN_OBJECTS;
      const color = special ?? FAILING.clone().lerp(SOUND, (health / fullHealth) ** 4);
      lines.push({ ...from, color }, { ...to, color });
      if (special) dots.push({ ...position, color });
    }
    fill(this.lines, lines);
    fill(this.dots, dots);
  }
}

type Vertex = THREE.Vector3Like & { color: THREE.Color };

function fill(object: THREE.LineSegments | THREE.Points, vertices: Vertex[]): void {
  const attribute = (read: (vertex: Vertex) => number[]): THREE.BufferAttribute =>
    new THREE.Float32BufferAttribute(vertices.flatMap(read), 3);
  object.geometry.dispose();
  object.geometry = new THREE.BufferGeometry()
    .setAttribute(
      'position',
      attribute(({ x, y, z }) => [x, y, z]),
    )
    .setAttribute(
      'color',
      attribute(({ color }) => color.toArray()),
    );
}
