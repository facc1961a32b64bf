import { renderPart, type PartRequest } from './render-part.js';

addEventListener('message', (event: MessageEvent<PartRequest>) => {
  postMessage(renderPart(event.data));
});
postMessage('ready');
