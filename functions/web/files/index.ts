export { DownloadButton, useDownload } from "./download-button.tsx";
export { FileUpload } from "./file-upload.tsx";
export { ChooseAgain, useUploadState } from "./kept-upload.tsx";
export { PageImages, PdfPages } from "./pdf-pages.tsx";
export { deleteFile, downloadInChunks, saveFile, sha256Of, uploadFile } from "./transfer.ts";
export { TransferError } from "./transfer-error.tsx";
