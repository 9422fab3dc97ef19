// three.js's own loaders, from a file's bytes to its geometry.

import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';

window.loadWithThree = async (file) => {
  if (file.name.endsWith('.obj')) return new OBJLoader().parse(await file.text());
  if (file.name.endsWith('.stl')) return new STLLoader().parse(await file.arrayBuffer());
  return new GLTFLoader().parseAsync(await file.arrayBuffer(), '');
};
