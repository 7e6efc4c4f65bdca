// Each material is made when it is first asked for. Textures span one meter.
import { CustomBlending, MeshPhysicalMaterial, MeshStandardMaterial, OneFactor } from 'three';
import { clouds, hash, noise, paint } from '../stage/noise.js';

export function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => {
    made ??= make();
    return made;
  };
}

/** The grain runs along v. */
export const pine = once(() => {
  const map = paint(256, 0x54381f, 0xbb9568, (u, v) => {
    const rings = (34 * u + 5 * clouds(u, v, 5, 2)) % 1;
    return 0.2 + 0.3 * Math.sqrt(rings) + 0.25 * noise(u, v, 128, 6) + 0.3 * noise(u, v, 7, 2);
  });
  return new MeshStandardMaterial({ name: 'pine', map, roughness: 0.75 });
});

function concreteWith(coat?: (u: number, v: number) => number[] | false): MeshStandardMaterial {
  const isPore = (u: number, v: number): boolean => hash(u * 256, v * 256) > 0.99;
  const shade = (u: number, v: number): number =>
    (isPore(u, v) ? 0.1 : 0.3) + 0.5 * clouds(u, v, 4) + 0.12 * noise(u, v, 128);
  const map = paint(coat ? 512 : 256, 0x3a3c40, 0xa9acb0, shade, coat);
  return new MeshStandardMaterial({ name: 'concrete', map, roughness: 0.92 });
}

export const concrete = once(concreteWith);

/** With a worn band of warning stripes. */
export const barrier = once(() =>
  concreteWith(
    (u, v) =>
      v > 0.8 && v < 0.98 && clouds(u, v, 14) < 0.7 && ((4 * (u + v)) % 1 < 0.5 ? [222, 170, 40] : [38, 36, 34]),
  ),
);

export const marble = once(() => {
  const map = paint(384, 0x55545a, 0xcfcdca, (u, v) => {
    const vein = Math.abs(Math.sin(Math.PI * (2 * u + 3 * v + 3.5 * clouds(u, v, 4))));
    return 0.3 + 0.52 * vein ** 0.3 + 0.2 * clouds(u, v, 9);
  });
  return new MeshStandardMaterial({ name: 'marble', map, roughness: 0.35 });
});

export const granite = once(() => {
  const map = paint(256, 0x33302e, 0xaaa298, (u, v) => 0.7 * clouds(u, v, 5) + 0.35 * noise(u, v, 110));
  return new MeshStandardMaterial({ name: 'granite', map, bumpMap: map, bumpScale: 1.5, roughness: 0.9 });
});

export const glass = once(
  () =>
    new MeshPhysicalMaterial({
      name: 'glass',
      color: 0x8fbdb8,
      roughness: 0.08,
      metalness: 1,
      transparent: true,
      opacity: 0.22,
      depthWrite: false,
      // What is behind is dimmed by the opacity, but reflections are not.
      blending: CustomBlending,
      blendSrc: OneFactor,
    }),
);

export const ice = once(() => {
  const frost = paint(256, 0x404040, 0xffffff, (u, v) => clouds(u, v, 12));
  return new MeshPhysicalMaterial({
    name: 'ice',
    color: 0xe6f7ff,
    emissive: 0x10304a,
    roughness: 0.35,
    roughnessMap: frost,
    bumpMap: frost,
    bumpScale: 5,
    transmission: 0.88,
    thickness: 0.25,
    ior: 1.31,
    clearcoat: 1,
  });
});

export const iron = once(
  () => new MeshStandardMaterial({ name: 'iron', color: 0x737985, metalness: 0.7, roughness: 0.42 }),
);

export const slate = once(() => {
  const map = paint(256, 0x2c2f36, 0x767a84, (u, v) => 0.75 * clouds(u, v, 5, 12) + 0.25 * noise(u, v, 128));
  return new MeshStandardMaterial({ name: 'slate', map, roughness: 0.45 });
});

/** For `masonry`, whose UVs run from 0 to 1 over each face of a brick. */
export const brick = once(() => {
  const isMortar = (u: number, v: number): boolean => Math.min(2.4 * Math.min(u, 1 - u), v, 1 - v) < 0.045;
  const shade = (u: number, v: number): number => 0.15 + 0.6 * clouds(u, v, 6, 3) + 0.25 * noise(u, v, 64, 32);
  const map = paint(128, 0x4e2a20, 0xb07458, shade, (u, v) => isMortar(u, v) && [160, 152, 140]);
  return new MeshStandardMaterial({ name: 'brick', map, bumpMap: map, bumpScale: -1.5, roughness: 0.95 });
});
