import { isHeavySvg } from './svg-weight.js';

export const SVG = 'image/svg+xml';

export interface PictureSource {
  mediaType: string;
  data: string;
  isBase64: boolean;
}

export interface Drawing {
  /** Always `data:`. In an `<img>`, an SVG can run nothing and fetch nothing. */
  url?: string;
  problem?: 'brokenPicture' | 'heavyPicture';
}

export function drawingOf({ mediaType, data, isBase64 }: PictureSource): Drawing {
  if (!/^image\/[\w.+-]+$/.test(mediaType)) return { problem: 'brokenPicture' };
  try {
    if (mediaType === SVG && isHeavySvg(isBase64 ? atob(data) : data)) return { problem: 'heavyPicture' };
    return { url: `data:${mediaType};${isBase64 ? `base64,${data}` : `charset=utf-8,${encodeURIComponent(data)}`}` };
  } catch {
    return { problem: 'brokenPicture' };
  }
}
