import { dentable, setDentAtlas } from 'spall/three/vehicle';
import * as THREE from 'three';
import { describe, expect, test, vi } from 'vitest';
import { cornerOf, ownLayout } from '../../ts/three/vehicle/atlas-layout.ts';
import { AtlasSlots, NO_SLOT } from '../../ts/three/vehicle/atlas-slots.ts';
import { boxCar, createLot } from './lot.js';

const floatTexture = (width, height) =>
  new THREE.DataTexture(new Float32Array(4 * width * height), width, height, THREE.RGBAFormat, THREE.FloatType);

describe('slots', () => {
  const tenant = (distance, wantsSlot = true) => ({ distance, wantsSlot, version: 1, slot: NO_SLOT });
  function atlasOf(capacity) {
    const slots = new AtlasSlots();
    slots.reset(capacity);
    const assign = (tenants) => {
      const uploads = [];
      slots.assign(tenants, (uploaded) => uploads.push(uploaded));
      return uploads;
    };
    return { slots, assign };
  }
  const holding = (tenants) => tenants.map(({ slot }) => slot !== NO_SLOT);

  test('only a damaged body takes one, and a repair gives it back', () => {
    const [{ slots, assign }, tenants] = [atlasOf(4), [tenant(1, false), tenant(2)]];
    assign(tenants);
    expect(holding(tenants)).toEqual([false, true]);
    tenants[1].wantsSlot = false;
    expect(assign(tenants)).toEqual([]);
    expect(slots).toMatchObject({ used: 0, queued: 0, evicted: 0 });
  });

  test('only changed ones are uploaded', () => {
    const [{ slots, assign }, tenants] = [atlasOf(4), [tenant(1), tenant(2), tenant(3)]];
    expect(assign(tenants)).toEqual(tenants);
    expect(assign(tenants)).toEqual([]);
    tenants[1].version += 5;
    expect(assign(tenants)).toEqual([tenants[1]]);
    expect(slots.uploaded).toBe(4);
  });

  test('a newcomer evicts the most distant holder, and is uploaded even at an equal version', () => {
    const [{ slots, assign }, tenants] = [atlasOf(3), [tenant(20), tenant(30), tenant(5)]];
    assign(tenants);
    tenants.push(tenant(10));
    expect(assign(tenants)).toEqual([tenants[3]]);
    expect(holding(tenants)).toEqual([true, false, true, true]);
    expect(slots).toMatchObject({ used: 3, queued: 1, evicted: 1 });
  });

  test.each([30, 31])('a newcomer at %d waits behind a holder at 30, until a slot is free', (distance) => {
    const [{ slots, assign }, tenants] = [atlasOf(1), [tenant(30)]];
    assign(tenants);
    tenants.unshift(tenant(distance));
    expect(assign(tenants)).toEqual([]);
    expect(slots).toMatchObject({ queued: 1, evicted: 0 });
    tenants[1].wantsSlot = false;
    expect(assign(tenants)).toEqual([tenants[0]]);
    expect(slots).toMatchObject({ queued: 0, evicted: 0 });
  });

  test('however bodies move, the nearest hold the slots, each its own, and nothing changes hands at rest', () => {
    const { slots, assign } = atlasOf(5);
    const tenants = Array.from({ length: 12 }, () => tenant(0));
    for (let frame = 1; frame < 200; frame++) {
      for (const [index, one] of tenants.entries())
        Object.assign(one, { distance: Math.sin(frame * (index + 1.3)), wantsSlot: Math.cos(frame * index * 7) < 0.5 });
      assign(tenants);
      const wanting = tenants.filter((one) => one.wantsSlot).sort((a, b) => a.distance - b.distance);
      expect(holding(tenants)).toEqual(tenants.map((one) => wanting.slice(0, 5).includes(one)));
      expect(new Set(wanting.slice(0, 5).map(({ slot }) => slot)).size).toBe(Math.min(5, wanting.length));
      expect(slots.queued).toBe(Math.max(0, wanting.length - 5));
      expect(assign(tenants)).toEqual([]);
    }
  });
});

test.each([
  [256, 8, 64, 64],
  [16, 4, 3000, 3000],
  [1500, 1000, 64, 8],
  [4096, 4096, 64, 1],
])('slots of %d × %d, with %d asked for, are %d, apart and within 4,096 texels a side', (width, height, asked, got) => {
  const layout = ownLayout({ 'dents.slotWidth': width, 'dents.slotHeight': height, 'dents.maxSlots': asked });
  expect(layout.slots).toBe(got);
  expect(Math.max(layout.width, layout.height)).toBeLessThanOrEqual(4096);
  const corners = Array.from({ length: got }, (_, slot) => cornerOf(layout, slot));
  expect(new Set(corners.map(String)).size).toBe(got);
  const isInPlace = ([x, y]) =>
    x % width === 0 && y % height === 0 && x + width <= layout.width && y + height <= layout.height;
  expect(corners.every(isInPlace)).toBe(true);
});

describe('in a view', () => {
  test('a body without a slot draws undamaged, keeps its damage, and shows it when the camera comes near', () => {
    const { add, crash, camera, draw, isDented, destruction } = createLot({ 'dents.maxSlots': 1 });
    const [near, far] = [add(boxCar(), { x: 0 }), add(boxCar(), { x: 50 })];
    crash(near, far);
    expect([near, far].map(isDented)).toEqual([true, false]);
    expect(far.dents.displacementAt([2, 0, 0]).x).toBeLessThan(-0.1);
    camera.position.x = 45;
    draw();
    expect([near, far].map(isDented)).toEqual([false, true]);
    expect(destruction.command('stats')).toContain('dents: slots 1/1, queued 1, evicted 1, uploaded 2');
  });

  test('there is no atlas without a view, or after it', () => {
    const { add, view, destruction } = createLot();
    add(boxCar());
    expect(destruction.command('stats')).toContain('dents: slots 0/64');
    view.dispose();
    expect(destruction.command('stats')).toContain('no atlas');
  });

  test.each([
    [[33, 8, 8], /Set dents.slotWidth to at least 264,/, { 'dents.slotWidth': 264 }],
    [[32, 9, 8], /Set dents.slotHeight to at least 9,/, { 'dents.slotHeight': 9 }],
  ])('a lattice of %j is refused, with the setting that lets it fit', (resolution, message, settings) => {
    const lot = createLot();
    const body = lot.createBody();
    const attempt = () => dentable(lot.view, boxCar(), { id: 'car', body, profile: { resolution } });
    expect(attempt).toThrow(message);
    expect(lot.destruction.get('car')).toBeUndefined();
    for (const entry of Object.entries(settings)) lot.destruction.settings.set(...entry);
    expect(attempt().id).toBe('car');
  });

  test.each([
    ['dents.slotWidth', 15, 16],
    ['dents.slotHeight', 3, 4],
  ])('%s of %d is too small', (name, value, least) => {
    expect(() => createLot().destruction.settings.set(name, value)).toThrow(new RegExp(`${name}.*at least ${least}`));
  });

  test('a slot made too small in play is told of once, and the dents come back with it', () => {
    const { add, crash, draw, isDented, destruction } = createLot();
    const car = add(boxCar());
    crash(car);
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    destruction.command('set dents.slotWidth 64');
    draw();
    draw();
    expect(warn.mock.calls).toEqual([[expect.stringContaining('dents.slotWidth to at least 128')]]);
    warn.mockRestore();
    expect(isDented(car)).toBe(false);
    destruction.command('reset dents.slotWidth');
    draw();
    expect(isDented(car)).toBe(true);
  });

  test("a user's texture gets the nodes, and is not disposed", () => {
    const { add, crash, view, destruction } = createLot();
    const [texture, onDispose] = [floatTexture(600, 17), vi.fn()];
    texture.addEventListener('dispose', onDispose);
    setDentAtlas(view, texture);
    const car = add(boxCar(), { profile: { box: { min: [-2, -0.5, -1], max: [2, 0.5, 1] } } });
    crash(car);
    const texel = 4 * (3 * 600 + 15 + 16 * 4);
    const { x } = car.dents.displacementAt([2, -0.5 + 3 / 7, -1 + 8 / 7]);
    expect(x).toBeLessThan(-0.1);
    expect(texture.image.data[texel]).toBeCloseTo(x, 5);
    expect(destruction.command('stats')).toContain('slots 1/4');
    view.dispose();
    expect(onDispose).not.toHaveBeenCalled();
  });

  test.each([
    ['texture.format', { format: THREE.RGFormat }],
    ['texture.type', { type: THREE.UnsignedByteType }],
    ['texture.colorSpace', { colorSpace: THREE.SRGBColorSpace }],
    ['texture.flipY', { flipY: true }],
    ['texture.image.data', { image: { width: 256, height: 8, data: null } }],
    ['4096 a side', { image: { width: 8192, height: 8, data: null } }],
    ['dents.slotWidth', { image: floatTexture(255, 8).image }],
    ['dents.slotHeight', { image: floatTexture(256, 7).image }],
  ])("a user's texture is refused with a word of %s", (name, fault) => {
    expect(() => setDentAtlas(createLot().view, Object.assign(floatTexture(256, 8), fault))).toThrow(name);
  });
});
