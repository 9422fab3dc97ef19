// three.js's own loaders, from a file's bytes to its geometry.

import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';

const draco = new DRACOLoader().setDecoderPath('/draco/');

window.loadWithThree = async (file) => {
  if (file.name.endsWith('.obj')) return new OBJLoader().parse(await file.text());
  if (file.name.endsWith('.stl')) return new STLLoader().parse(await file.arrayBuffer());
  return new GLTFLoader()
    .setDRACOLoader(draco)
    .setMeshoptDecoder(MeshoptDecoder)
    .parseAsync(await file.arrayBuffer(), '');
};
