// The script `formulas.js`. It hands its function to the element that loaded it, and so leaves the page's globals alone.
import { typeset } from '../../host/contract/markdown/typeset.js';

document.currentScript?.dispatchEvent(new CustomEvent('library', { detail: typeset }));
