import './generated/register.js';

export * from './classes.js';
