// Stands in for three's DRACOLoader, which needs a browser's workers.
import type { DecoderModule } from 'draco3dgltf';
import { BufferAttribute, BufferGeometry } from 'three';

const TYPES = {
  Float32Array: [Float32Array, 'DT_FLOAT32'],
  Int8Array: [Int8Array, 'DT_INT8'],
  Int16Array: [Int16Array, 'DT_INT16'],
  Uint8Array: [Uint8Array, 'DT_UINT8'],
  Uint16Array: [Uint16Array, 'DT_UINT16'],
  Uint32Array: [Uint32Array, 'DT_UINT32'],
} as const;

type Ids = Record<string, number>;
type Types = Record<string, keyof typeof TYPES>;

let loading: Promise<DecoderModule> | undefined;

export const dracoLoader = {
  preload(): void {},

  decodeDracoFile(
    buffer: ArrayBuffer,
    onLoad: (geometry: BufferGeometry) => void,
    ids: Ids,
    types: Types,
    _colorSpace: string,
    onError: (error: unknown) => void,
  ): void {
    loading ??= import('draco3dgltf').then((draco) => draco.default.createDecoderModule());
    loading.then((draco) => onLoad(decode(draco, new Int8Array(buffer), ids, types))).catch(onError);
  },
};

function decode(draco: DecoderModule, bytes: Int8Array, ids: Ids, types: Types): BufferGeometry {
  const [decoder, input, mesh] = [new draco.Decoder(), new draco.DecoderBuffer(), new draco.Mesh()];
  const copyOut = (size: number, fill: (size: number, address: number) => void): ArrayBuffer => {
    const address = draco._malloc(size);
    fill(size, address);
    const { buffer } = draco.HEAPU8.slice(address, address + size);
    draco._free(address);
    return buffer;
  };
  try {
    input.Init(bytes, bytes.length);
    const status = decoder.DecodeBufferToMesh(input, mesh);
    if (!status.ok()) throw new Error(`its Draco data is damaged (${status.error_msg()})`);
    const indices = copyOut(12 * mesh.num_faces(), (...into) => decoder.GetTrianglesUInt32Array(mesh, ...into));
    const geometry = new BufferGeometry().setIndex(new BufferAttribute(new Uint32Array(indices), 1));
    for (const [name, id] of Object.entries(ids)) {
      const [attribute, [Values, type]] = [decoder.GetAttributeByUniqueId(mesh, id), TYPES[types[name]]];
      const itemSize = attribute.num_components();
      const values = copyOut(mesh.num_points() * itemSize * Values.BYTES_PER_ELEMENT, (...into) =>
        decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, draco[type], ...into),
      );
      geometry.setAttribute(name, new BufferAttribute(new Values(values), itemSize));
    }
    return geometry;
  } finally {
    for (const object of [mesh, input, decoder]) draco.destroy(object);
  }
}
