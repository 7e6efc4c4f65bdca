import type { Range } from '../base/check.js';

export interface Definition<T> extends Range {
  default: T;
  choices?: readonly T[];
  unit?: string;
  help: string;
}

const number = (definition: Definition<number>): Definition<number> => definition;
const choice = <T extends string>(definition: Definition<T>): Definition<T> => definition;
const flag = (definition: Definition<boolean>): Definition<boolean> => definition;

/** Every tunable. docs/settings.md is checked against this table. */
export const DEFINITIONS = {
  'collision.deform': flag({ default: true, help: 'Whether colliders follow dents and torn parts.' }),
  'collision.rebuildThreshold': number({
    default: 0.02,
    min: 0,
    unit: 'm',
    help: 'How far a node must move before colliders are rebuilt.',
  }),
  'collision.rebuildInterval': number({
    default: 0.5,
    min: 0,
    unit: 's',
    help: "Shortest time between one body's rebuilds.",
  }),
  'collision.deferFrames': number({
    default: 1,
    min: 0,
    max: 1,
    integer: true,
    help: '1 builds colliders in a worker, for the next step. 0 builds them at once.',
  }),
  'collision.blockTolerance': number({
    default: 0.015,
    above: 0,
    max: 1000,
    unit: 'm',
    help: 'How far a block may stray from the dented shape.',
  }),
  'collision.maxBlocks': number({
    default: 96,
    min: 0,
    max: 4096,
    integer: true,
    help: "Blocks for all of one body's shapes together. Each shape has at least one.",
  }),
  'collision.buildsPerStep': number({
    default: 2,
    min: 0,
    integer: true,
    help: 'Bodies whose rebuilds start in one step. The rest wait their turn. 0 is no cap.',
  }),
  'contacts.minSpeed': number({
    default: 0.3,
    above: 0,
    unit: 'm/s',
    help: 'Slower collisions send no contact event and do no damage.',
  }),
  'contacts.damageShare': number({
    default: 0.5,
    min: 0,
    max: 1,
    help: "Share of a collision's energy that may go into cracks. The rest carries on if something breaks.",
  }),
  'fence.checkInterval': number({
    default: 0.1,
    min: 0,
    max: 10,
    unit: 's',
    help: "Time between a fence's searches for nearby bodies.",
  }),
  'debris.maxBodies': number({
    default: 512,
    min: 0,
    integer: true,
    help: 'Loose bodies in the world, of every kind. The oldest crumble first.',
  }),
  'debris.maxLive': number({ default: 96, min: 0, integer: true, help: 'Of those, fragments of breakable props.' }),
  'debris.maxPersistent': number({
    default: 64,
    min: 0,
    integer: true,
    help: 'Counted apart from the last: fragments that stay until their prop respawns.',
  }),
  'debris.lifetime': number({ default: 0, min: 0, unit: 's', help: 'Time until a loose piece fades. 0 is never.' }),
  'debris.fadeTime': number({
    default: 1,
    min: 0,
    unit: 's',
    help: 'Time for which a removed piece is drawn fading. It no longer collides.',
  }),
  'debris.maxFading': number({
    default: 256,
    min: 0,
    integer: true,
    help: 'Pieces drawn fading at once. Any more vanish.',
  }),
  'debris.maxSpawnDistance': number({
    default: 100,
    min: 0,
    unit: 'm',
    help: 'Past this distance from the viewer, a break makes no particles or shards, and removed pieces do not fade.',
  }),
  'dents.maxSlots': number({
    default: 64,
    min: 1,
    max: 65_536,
    integer: true,
    help: 'Slots in the atlas, and so bodies whose dents are drawn at once. Fewer if they do not fit in 4,096 texels a side.',
  }),
  'dents.slotWidth': number({
    default: 256,
    min: 16,
    max: 4096,
    integer: true,
    help: 'Texels across one atlas slot. A lattice needs its nodes along the length times those along the width.',
  }),
  'dents.slotHeight': number({
    default: 8,
    min: 4,
    max: 4096,
    integer: true,
    help: 'Texels down one atlas slot. A lattice needs its nodes along the height.',
  }),
  'dents.maxReportsPerSecond': number({
    default: 60,
    min: 1,
    help: "Hit reports taken from one body. A burst may use a whole second's at once.",
  }),
  'dents.pairsPerStep': number({
    default: 200,
    min: 0,
    integer: true,
    help: 'Pairs of colliders searched for scrapes and presses in one step. Bodies past that wait their turn. 0 is no cap.',
  }),
  'dents.maxReportsPerBatch': number({
    default: 8,
    min: 1,
    integer: true,
    help: "One body's hit reports that a client sends in one step. The rest follow in the next.",
  }),
  'dents.scrapeInterval': number({ default: 0.1, min: 0, unit: 's', help: "Time between one body's scrape reports." }),
  'feedback.maxAudibleDistance': number({ default: 60, min: 0, unit: 'm', help: 'No impact sound past this.' }),
  'feedback.maxEffectDistance': number({ default: 80, min: 0, unit: 'm', help: 'No impact effect past this.' }),
  'feedback.maxVoiceSeconds': number({
    default: 3,
    above: 0,
    unit: 's',
    help: 'Longest that a sound holds its voice.',
  }),
  'feedback.maxSoundsPerFrame': number({
    default: 2,
    min: 0,
    integer: true,
    help: 'Sounds that start in one step. 0 is no cap.',
  }),
  'feedback.rollingSleepSpeed': number({
    default: 0.278,
    min: 0,
    unit: 'm/s',
    help: "Speed below which a wheel's rolling effects stop. The default is 1 km/h.",
  }),
  'feedback.soundQueueSeconds': number({
    default: 0.15,
    min: 0,
    unit: 's',
    help: 'Longest that a sound waits before it is dropped.',
  }),
  'glass.shardScale': number({
    default: 1,
    min: 0,
    max: 1,
    help: "Share of a break's shards that fly. At 0 the pane still breaks.",
  }),
  'glass.maxLiveShards': number({ default: 512, min: 0, integer: true, help: 'Shards in the world. 0 is no cap.' }),
  'glass.burstsPerFrame': number({
    default: 1,
    min: 0,
    integer: true,
    help: 'Panes whose shards start in one step. 0 is no cap.',
  }),
  'particles.chipCount': number({ default: 16, min: 0, max: 1e6, integer: true, help: 'Chips that fly at each hit.' }),
  'particles.chipLifetime': number({ default: 3, min: 0, max: 1e4, unit: 's', help: 'Time until a chip is gone.' }),
  'particles.chipFade': number({
    default: 1,
    min: 0,
    unit: 's',
    help: 'The end of that time, in which it shrinks away.',
  }),
  'particles.maxChips': number({
    default: 2048,
    min: 0,
    max: 1e6,
    integer: true,
    help: 'Chips in the world. The oldest go first.',
  }),
  'particles.maxCrumbs': number({
    default: 10_000,
    min: 0,
    max: 1e6,
    integer: true,
    help: 'Particles of crumbled chunks in the world.',
  }),
  'particles.maxDust': number({ default: 256, min: 0, max: 1e6, integer: true, help: 'Puffs of dust in the world.' }),
  'particles.bounce': number({
    default: 0.35,
    min: 0,
    max: 1,
    help: 'Share of its speed into a surface with which a particle comes back.',
  }),
  'particles.raysPerStep': number({
    default: 48,
    min: 0,
    integer: true,
    help: 'Rays with which particles find the scenery. Each burst finds its ground even at 0.',
  }),
  'net.checkInterval': number({
    default: 1,
    above: 0,
    unit: 's',
    help: "Time between the server's hash checks. Each covers up to 12 entities.",
  }),
  'net.interpolationDelay': number({
    default: 0.1,
    min: 0,
    max: 0.3,
    unit: 's',
    help: 'How far behind the newest poses a client shows loose bodies.',
  }),
  'net.kilobitsPerSecond': number({
    default: 192,
    min: 16,
    help: "Each client's budget. Damage is sent whatever it takes, and poses get the rest.",
  }),
  'net.maxEventsPerSecond': number({
    default: 15,
    min: 0,
    help: 'Hits of each kind that the server passes on, for their events, chips and sounds.',
  }),
  'net.maxMessagesPerSecond': number({
    default: 240,
    min: 1,
    help: 'Messages that the server reads from one client.',
  }),
  'net.maxRequestsPerSecond': number({ default: 30, min: 1, help: 'Impacts that one client may ask for.' }),
  'net.sendRate': number({
    default: 20,
    min: 1,
    max: 1000,
    help: "Times a second that a client is sent poses, and at most one entity's damage.",
  }),
  'parts.maxHinges': number({
    default: 24,
    min: 0,
    integer: true,
    help: 'Parts of cars that swing at once. The rest stay loose until a hinge is free.',
  }),
  'parts.windowDent': number({
    default: 0.05,
    above: 0,
    unit: 'm',
    help: "How far a dent must move a car window's frame to break it. A windshield cracks, and gives at four times that.",
  }),
  'parts.joltSpeed': number({
    default: 10,
    above: 0,
    unit: 'm/s',
    help: "The car's sudden change of speed that shakes off a part with half of its damage.",
  }),
  'dirt.updateInterval': number({ default: 0.2, min: 0, unit: 's', help: "Time between one body's dirt updates." }),
  'dirt.referenceSpeed': number({
    default: 8,
    above: 0,
    unit: 'm/s',
    help: 'Tire speed at which a surface deposits at its nominal rate.',
  }),
  'dirt.maxSpeedScale': number({ default: 2, min: 0, max: 1000, help: 'Most that speed may multiply that rate.' }),
  'dirt.eventInterval': number({
    default: 0.5,
    min: 0,
    unit: 's',
    help: "Shortest time between one body's dirt events.",
  }),
  'dirt.eventThreshold': number({
    default: 0.02,
    min: 0,
    help: "Smallest change of a body's mean dirt that makes an event.",
  }),
  'tires.enabled': flag({ default: true, help: 'When false, all flex eases out.' }),
  'tires.scope': choice<'player' | 'nearby' | 'all'>({
    default: 'nearby',
    choices: ['player', 'nearby', 'all'],
    help: "Whose tires may flex: the player's, those within tires.radius too, or those at any distance.",
  }),
  'tires.maxWheels': number({
    default: 30,
    min: 0,
    integer: true,
    help: "Tires that flex at once. The player's vehicle is exempt.",
  }),
  'tires.radius': number({
    default: 40,
    min: 0,
    unit: 'm',
    help: 'Distance from the viewer within which tires may flex.',
  }),
  'tires.lodDistance1': number({ default: 15, min: 0, unit: 'm', help: 'Past this, fewer rays.' }),
  'tires.lodDistance2': number({
    default: 30,
    min: 0,
    unit: 'm',
    help: 'Past this, the fewest rays, against simple shapes only.',
  }),
  'tires.updateInterval': number({ default: 0.25, min: 0, unit: 's', help: 'Time between rankings of the wheels.' }),
  'tires.hysteresis': number({
    default: 0.15,
    min: 0,
    help: "Share by which a flexing tire's distance limits grow, against flicker.",
  }),
  'tires.onScreenTolerance': number({
    default: 0.5,
    min: 0,
    unit: 's',
    help: 'Time for which a wheel last drawn still counts as visible.',
  }),
  'tires.sleepDistance': number({
    default: 0.01,
    max: 1000,
    unit: 'm',
    help: 'A resting wheel that moves less casts no rays. Negative: never sleep.',
  }),
  'tires.sleepAngle': number({ default: 0.00873, max: 1, unit: 'rad', help: 'The same for turning.' }),
  'stress.budget': number({
    default: 400_000,
    min: 1,
    integer: true,
    help: 'Work that the stress solver may do in one step. An answer for 10,000 chunks takes 5 to 15 million.',
  }),
  'stress.contactsPerStep': number({
    default: 64,
    min: 0,
    integer: true,
    help: 'About how many contacts are read in one step to weigh what rests on structures. 0 weighs nothing.',
  }),
  'stress.impactTime': number({
    default: 0.05,
    above: 0,
    unit: 's',
    help: 'An impact loads a structure with its impulse over this time. Shorter is harsher.',
  }),
  'stress.wearRate': number({
    default: 2,
    min: 0,
    max: 1e9,
    unit: '1/s',
    help: 'Share of its health that a bond at twice its limit loses in a second. At 0 nothing fails by stress.',
  }),
  'structure.dropUnreached': flag({
    default: false,
    help: 'Whether a search that outruns its budget drops what it has not reached from the anchors, or goes on.',
  }),
  'structure.searchBudget': number({
    default: 100_000,
    min: 1,
    integer: true,
    help: 'Bonds that the search for loose islands may look at in one step.',
  }),
  'structure.touchGap': number({
    default: 0.01,
    min: 0,
    max: 1000,
    unit: 'm',
    help: 'Fixed objects this near each other, or the world, touch. Never more than a tenth of a chunk.',
  }),
  'structure.tileChunks': number({
    default: 64,
    min: 1,
    max: 100_000,
    integer: true,
    help: 'Chunks whose colliders are rebuilt together, for objects spawned from now on.',
  }),
  'voxels.minPieceVoxels': number({
    default: 4,
    min: 0,
    max: 1e9,
    integer: true,
    help: 'A region with fewer voxels becomes particles, and not a body.',
  }),
  'voxels.minBreakableVoxels': number({
    default: 64,
    min: 0,
    integer: true,
    help: 'Collisions do not break a loose piece with fewer voxels.',
  }),
  'voxels.chunksPerHit': number({
    default: 12,
    min: 0,
    max: 256,
    integer: true,
    help: 'Chunks of rubble that one hit may leave of one piece. The rest of what it breaks becomes particles.',
  }),
  'voxels.collisionsPerStep': number({
    default: 4,
    min: 0,
    integer: true,
    help: 'Collisions that break voxels in one step. The hardest are taken.',
  }),
  'voxels.tilesPerFrame': number({
    default: 48,
    min: 1,
    integer: true,
    help: 'Tiles whose meshes a view rebuilds in one frame. One counts again for every 256 quads that it has.',
  }),
  'voxels.landingTolerance': number({
    default: 2,
    min: 1,
    help: "How many times its substance's safe speed a landing, or a hit by rubble, must be to break voxels.",
  }),
  'profile.enabled': flag({ default: true, help: 'Whether scopes are timed.' }),
};

export type Settings = { [Name in keyof typeof DEFINITIONS]: (typeof DEFINITIONS)[Name]['default'] };
export type SettingName = keyof Settings;

export const SETTING_NAMES = Object.keys(DEFINITIONS) as SettingName[];
