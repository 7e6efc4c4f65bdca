// What the city's benchmark needs of the examples, in one bundle with Spall's source.
export { init } from 'spall';
export { buildCity } from '../examples/city/city.ts';
export { playShow, SHOW_STEPS } from '../examples/city/show.ts';
export { Level } from '../examples/stage/level.ts';
