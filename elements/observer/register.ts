import './ysk-history/index.js';
import './ysk-note/index.js';
import './ysk-settings/index.js';
