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
  const map = paint(256, 0x5e3a1c, 0xc4935a, (u, v) => {
    const rings = (34 * u + 5 * clouds(u, v, 5, 2)) % 1;
    return 0.2 + 0.3 * Math.sqrt(rings) + 0.25 * noise(u, v, 128, 6) + 0.3 * noise(u, v, 7, 2);
  });
  return new MeshStandardMaterial({ name: 'pine', map, roughness: 0.75 });
});

export const concrete = once(() => {
  const map = paint(256, 0x3a3c40, 0xa9acb0, (u, v) => {
    const isPore = hash(u * 256, v * 256) > 0.99;
    return (isPore ? 0.1 : 0.35) + 0.45 * clouds(u, v, 4) + 0.12 * noise(u, v, 128);
  });
  return new MeshStandardMaterial({ name: 'concrete', map, bumpMap: map, bumpScale: 0.6, roughness: 0.92 });
});

export const marble = once(() => {
  const map = paint(384, 0x6f6a68, 0xe6e0d4, (u, v) => {
    const vein = Math.abs(Math.sin(Math.PI * (2 * u + 3 * v + 3.5 * clouds(u, v, 4))));
    return 0.3 + 0.52 * vein ** 0.3 + 0.2 * clouds(u, v, 9);
  });
  return new MeshStandardMaterial({ name: 'marble', map, roughness: 0.35 });
});

export const granite = once(() => {
  const map = paint(256, 0x38302c, 0xb5a08c, (u, v) => 0.7 * clouds(u, v, 5) + 0.35 * noise(u, v, 110));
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

export const slate = once(() => new MeshStandardMaterial({ name: 'slate', color: 0x656a76, roughness: 0.5 }));

/** For `masonry`, whose UVs run from 0 to 1 over each face of a brick. */
export const brick = once(() => {
  const isMortar = (u: number, v: number): boolean => Math.min(2.4 * Math.min(u, 1 - u), v, 1 - v) < 0.045;
  const shade = (u: number, v: number): number => 0.15 + 0.6 * clouds(u, v, 6, 3) + 0.25 * noise(u, v, 64, 32);
  const map = paint(128, 0x5a2418, 0xc0704c, shade);
  const texels = map.image.data as Uint8Array;
  for (let texel = 0; texel < 128 * 128; texel++) {
    if (isMortar(((texel % 128) + 0.5) / 128, ((texel >> 7) + 0.5) / 128)) texels.set([150, 142, 130], 4 * texel);
  }
  return new MeshStandardMaterial({ name: 'brick', map, bumpMap: map, bumpScale: -1.5, roughness: 0.95 });
});
