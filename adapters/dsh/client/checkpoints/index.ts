import type { ClientFeature } from '../feature.js';

export const checkpoints: ClientFeature = { needs: {}, mount: () => [] };
