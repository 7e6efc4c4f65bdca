import { expect, test } from 'vitest';
import { createScene } from '../support/scene.js';

/** Games rely on these names and defaults. Add to the list, and change nothing in it. */
const PROMISED = {
  'debris.maxBodies': 512,
  'debris.maxLive': 96,
  'debris.maxPersistent': 64,
  'debris.lifetime': 0,
  'debris.maxSpawnDistance': 100,
  'fence.checkInterval': 0.1,
  'glass.shardScale': 1,
  'glass.maxLiveShards': 512,
  'glass.burstsPerFrame': 1,
  'feedback.maxAudibleDistance': 60,
  'feedback.maxEffectDistance': 80,
  'feedback.maxVoiceSeconds': 3,
  'feedback.maxSoundsPerFrame': 2,
  'feedback.soundQueueSeconds': 0.15,
  'feedback.rollingSleepSpeed': 0.278,
  'dents.slotWidth': 256,
  'dents.slotHeight': 8,
  'dents.maxReportsPerSecond': 60,
  'dents.maxReportsPerBatch': 8,
  'dents.scrapeInterval': 0.1,
  'collision.deform': true,
  'collision.rebuildThreshold': 0.02,
  'collision.rebuildInterval': 0.5,
  'collision.deferFrames': 1,
  'collision.blockTolerance': 0.015,
  'collision.maxBlocks': 96,
  'dirt.updateInterval': 0.2,
  'dirt.referenceSpeed': 8,
  'dirt.maxSpeedScale': 2,
  'dirt.eventInterval': 0.5,
  'dirt.eventThreshold': 0.02,
  'tires.enabled': true,
  'tires.maxWheels': 30,
  'tires.radius': 40,
  'tires.lodDistance1': 15,
  'tires.lodDistance2': 30,
  'tires.updateInterval': 0.25,
  'tires.hysteresis': 0.15,
  'tires.onScreenTolerance': 0.5,
  'tires.sleepDistance': 0.01,
  'tires.sleepAngle': 0.00873,
};

test('every promised setting exists, with its default', () => {
  const { settings } = createScene().destruction;
  expect(Object.fromEntries(Object.keys(PROMISED).map((name) => [name, settings.get(name)]))).toEqual(PROMISED);
});
