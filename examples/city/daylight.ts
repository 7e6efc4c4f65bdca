// A low sun, a sky, and a skyline for the distance. The page alone needs these, and nothing here breaks.
import * as THREE from 'three';
import { clouds, hash } from '../stage/noise.js';
import { Mesher } from './mesher.js';
import { isCentral, PITCH } from './plan.js';
import { finish, texture } from './surfaces.js';

const SUN = new THREE.Vector3(-0.62, 0.5, 0.6).normalize();
const [ZENITH, HAZE, GLARE, CLOUD, STREET] = [0x3678cc, 0xdcdde0, 0xffe0b0, 0xfff0e0, 0x7d7064].map(
  (hex) => new THREE.Color(hex),
);
const { smoothstep } = THREE.MathUtils;

export function daylight(renderer: THREE.WebGLRenderer): THREE.Scene {
  renderer.toneMapping = THREE.ACESFilmicToneMapping;
  const scene = new THREE.Scene();
  scene.background = scene.environment = sky();
  scene.environmentIntensity = 0.9;
  scene.fog = new THREE.Fog(HAZE, 50, 430);

  const sun = new THREE.DirectionalLight(0xffdcb0, 3.6);
  sun.position.copy(SUN).multiplyScalar(150);
  sun.castShadow = true;
  sun.shadow.mapSize.set(4096, 2048);
  Object.assign(sun.shadow, { normalBias: 0.08, bias: -0.0002, radius: 1.5 });
  Object.assign(sun.shadow.camera, { left: -90, right: 90, top: 70, bottom: -42, near: 50, far: 270 });
  return scene.add(sun, skyline());
}

function sky(): THREE.Texture {
  const [way, color] = [new THREE.Vector3(), new THREE.Color()];
  const map = texture(512, 256, (u, v) => {
    way.setFromSphericalCoords(1, Math.PI * (1 - v), 1.5 * Math.PI - 2 * Math.PI * u);
    if (way.y < 0)
      return color
        .lerpColors(HAZE, STREET, smoothstep(-way.y, 0.06, 0.3))
        .convertLinearToSRGB()
        .toArray();
    // Clouds lie in a flat layer, so they crowd toward the horizon.
    const [x, z] = [way.x, way.z].map((along) => 0.5 + (0.07 * along) / (way.y + 0.16));
    const cover = smoothstep(clouds(x, z, 18), 0.5, 0.72) * smoothstep(way.y, 0.02, 0.14);
    color.lerpColors(HAZE, ZENITH, 1 - (1 - way.y) ** 6).lerp(CLOUD, 0.85 * cover);
    return color
      .lerp(GLARE, Math.max(0, way.dot(SUN)) ** 8)
      .convertLinearToSRGB()
      .toArray();
  });
  return Object.assign(map, {
    mapping: THREE.EquirectangularReflectionMapping,
    colorSpace: THREE.SRGBColorSpace,
    wrapT: THREE.ClampToEdgeWrapping,
  });
}

function skyline(): THREE.Mesh {
  const mesher = new Mesher(([, y]) => Math.min(1, 0.55 + 0.03 * y));
  const paints = [0xc8b49c, 0xa8705a, 0xb4bcc4, 0xd8d0c0, 0x8494a4, 0xb89070].map((color) => finish('plain', color));
  mesher.box([1600, 0.1, 1600], [0, -0.3, 0], finish('plain', 0x707074));
  for (let i = -6; i <= 6; i++) {
    for (let j = -7; j <= 7; j++) {
      for (let lot = 0; lot < 6 && !isCentral(i, j); lot++) {
        const [x, z] = [PITCH.x * i + 13.5 * ((lot % 3) - 1), PITCH.z * j + (lot < 3 ? -6 : 6)];
        const downtown = j < -2 ? 26 * hash(x, z, 1) ** 6 : 0;
        const height = 3 * Math.round(3 + 4 * hash(x, z) + downtown);
        if (j === 2 && Math.abs(i) < 2) continue;
        mesher.box([13, height, 11], [x, 0, z], paints[Math.floor(paints.length * hash(z, x, 2))]);
      }
    }
  }
  const geometry = mesher.toGeometry();
  const { position, normal, uv } = geometry.attributes;
  for (let at = 0; at < uv.count; at++) {
    if (normal.getY(at) === 0) uv.setXY(at, (position.getX(at) + position.getZ(at)) / 10, position.getY(at) / 12);
    else uv.setXY(at, 0.01, 0.01);
  }
  const map = texture(64, 64, (u, v) => {
    const isGlass = Math.abs(((4 * u) % 1) - 0.5) < 0.27 && Math.abs(((4 * v) % 1) - 0.55) < 0.27;
    return isGlass ? [0.14, 0.22, 0.34].map((value) => value * (0.5 + hash(4 * u, 4 * v))) : 0.85;
  });
  return new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ map, vertexColors: true }));
}
