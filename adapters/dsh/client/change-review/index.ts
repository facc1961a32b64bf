import type { ClientFeature } from '../feature.js';

export const changeReview: ClientFeature = { needs: {}, mount: () => [] };
