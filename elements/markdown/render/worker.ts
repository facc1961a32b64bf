import { colourFile, type ColourRequest } from './colour-file.js';
import { renderPart, type PartRequest } from './render-part.js';

addEventListener('message', ({ data }: MessageEvent<PartRequest | ColourRequest>) => {
  postMessage('code' in data ? colourFile(data) : renderPart(data));
});
postMessage('ready');
