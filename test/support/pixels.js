/** Runs in the page: how many pixels of a picture are yellow, red, blue or dark. */
async function countColours(base64) {
  const picture = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
  await picture.decode();
  const canvas = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
  canvas.drawImage(picture, 0, 0);
  const { data } = canvas.getImageData(0, 0, picture.width, picture.height);
  const counts = { all: data.length / 4, yellow: 0, red: 0, blue: 0, dark: 0 };
  for (let at = 0; at < data.length; at += 4) {
    const [red, green, blue] = data.subarray(at, at + 3);
    if (red < 170 && green < 170 && blue < 170) counts.dark++;
    else if (red - blue > 25) counts[green - blue > 20 ? 'yellow' : 'red']++;
    else if (blue - red > 25) counts.blue++;
  }
  return counts;
}

/** The colours that are painted in a box of a light page. `tint` is the one that fills much of it, if any does. */
export async function coloursIn(page, { x, y, width, height }) {
  const picture = await page.screenshot({ clip: { x, y, width, height }, caret: 'initial' });
  const counts = await page.evaluate(countColours, picture.toString('base64'));
  return { ...counts, tint: ['yellow', 'red', 'blue'].find((colour) => counts[colour] > counts.all / 3) };
}
