// GLB files compressed by the formats' own encoders.

import draco3d from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer';
import { gltf, packGlb } from './models.js';

/** The mesh's document, less its data, for `extension` to supply. */
function needing(extension, mesh) {
  const document = JSON.parse(gltf(mesh).json);
  document.accessors.length = document.bufferViews.length = 4;
  return { ...document, extensionsUsed: [extension], extensionsRequired: [extension] };
}

export async function meshoptGlb(mesh) {
  await MeshoptEncoder.ready;
  const document = needing('EXT_meshopt_compression', mesh);
  let buffer = Buffer.alloc(0);
  for (const [index, array] of [mesh.positions, mesh.normals, mesh.uvs, mesh.indices].entries()) {
    const { count } = document.accessors[index];
    const [byteStride, mode] = [array.byteLength / count, index === 3 ? 'TRIANGLES' : 'ATTRIBUTES'];
    const packed = MeshoptEncoder.encodeGltfBuffer(new Uint8Array(array.buffer), count, byteStride, mode);
    const place = { buffer: 0, byteOffset: buffer.length, byteLength: packed.length, byteStride, count, mode };
    Object.assign(document.bufferViews[index], { buffer: 1, extensions: { EXT_meshopt_compression: place } });
    buffer = Buffer.concat([buffer, packed, Buffer.alloc(-packed.length & 3)]);
  }
  const fallback = { ...document.buffers[0], extensions: { EXT_meshopt_compression: { fallback: true } } };
  return packGlb({ json: JSON.stringify({ ...document, buffers: [{ byteLength: buffer.length }, fallback] }), buffer });
}

export async function dracoGlb(mesh) {
  const draco = await draco3d.createEncoderModule();
  const [builder, built, encoder] = [new draco.MeshBuilder(), new draco.Mesh(), new draco.Encoder()];
  builder.AddFacesToMesh(built, mesh.indices.length / 3, mesh.indices);
  const add = (kind, array, width) => {
    encoder.SetAttributeQuantization(kind, 14);
    return builder.AddFloatAttribute(built, kind, array.length / width, width, array);
  };
  const attributes = {
    POSITION: add(draco.POSITION, mesh.positions, 3),
    NORMAL: add(draco.NORMAL, mesh.normals, 3),
    TEXCOORD_0: add(draco.TEX_COORD, mesh.uvs, 2),
  };
  const bytes = new draco.DracoInt8Array();
  const byteLength = encoder.EncodeMeshToDracoBuffer(built, bytes);
  const buffer = Buffer.from(Uint8Array.from({ length: byteLength }, (_, at) => bytes.GetValue(at)));

  const document = needing('KHR_draco_mesh_compression', mesh);
  for (const accessor of document.accessors) delete accessor.bufferView;
  document.meshes[0].primitives[0].extensions = { KHR_draco_mesh_compression: { bufferView: 0, attributes } };
  Object.assign(document, { buffers: [{ byteLength }], bufferViews: [{ buffer: 0, byteLength }] });
  return packGlb({ json: JSON.stringify(document), buffer: Buffer.concat([buffer, Buffer.alloc(-byteLength & 3)]) });
}
