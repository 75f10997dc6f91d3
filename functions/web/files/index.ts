export { DownloadButton, useDownload } from "./download-button.tsx";
export { FileUpload } from "./file-upload.tsx";
export { PageImages, PdfPages } from "./pdf-pages.tsx";
export { deleteFile, downloadInChunks, saveFile, uploadFile } from "./transfer.ts";
export { TransferError } from "./transfer-error.tsx";
