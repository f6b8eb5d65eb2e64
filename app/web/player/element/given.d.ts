// The page's writer wraps each script in a function, and passes it one of these.
declare const playerParts: import('../protocol').PlayerParts;
declare const figureData: import('../protocol').FigureData;

declare module '*.css' {
  const text: string;
  export default text;
}
