openapi: 3.1.0
info:
  description: |
    Checks YAML data pipelines, and runs them on uploaded files.

    To try it, execute `POST /plans/explain` with its example. Then save that example as `pipeline.yaml`, and this as `orders.csv`:

    ```
    item,quantity,price
    bolt,12,0.25
    ```

    Choose them as `pipeline` and `files` under `POST /jobs`, with `totals` as the `output`.
  title: Clinker Service
  version: 0.2.0
servers:
- url: /
security:
- bearer: []
- {}
tags:
- name: Plans
- name: Jobs
- name: Downloads
- name: Files
paths:
  /files:
    get:
      operationId: listFiles
      parameters:
      - description: From 1 to 1000.
        in: query
        name: limit
        required: false
        schema:
          type: integer
          format: int32
          default: 50
      - description: The last page's `next`.
        in: query
        name: cursor
        required: false
        schema:
          type:
          - string
          - "null"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/FilePage"
          description: A page of files.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No valid key or token.
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      summary: "List your files, in the order of their digests"
      tags:
      - Files
  /files/{id}:
    delete:
      description: A job that uses it keeps its bytes.
      operationId: deleteFile
      parameters:
      - description: '`sha256:` and the 64 digits that `sha256sum` prints.'
        in: path
        name: id
        required: true
        schema:
          type: string
      responses:
        "204":
          description: The file is gone.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No valid key or token.
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      summary: Remove a file
      tags:
      - Files
    head:
      operationId: headFile
      parameters:
      - description: '`sha256:` and the 64 digits that `sha256sum` prints.'
        in: path
        name: id
        required: true
        schema:
          type: string
      responses:
        "200":
          description: It is whole.
        "202":
          description: It is begun.
          headers:
            Upload-Offset:
              description: How many bytes have arrived.
              schema:
                type: integer
              style: simple
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No valid key or token.
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: You have none of it.
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      summary: Ask how much of a file has arrived
      tags:
      - Files
    put:
      description: What arrives of an upload that is cut is kept.
      operationId: putFile
      parameters:
      - description: '`sha256:` and the 64 digits that `sha256sum` prints.'
        in: path
        name: id
        required: true
        schema:
          type: string
      - description: "`bytes A-B/TOTAL`, for a piece that starts at the `Upload-Offset`."
        in: header
        name: Content-Range
        required: false
        schema:
          type:
          - string
          - "null"
      requestBody:
        $ref: "#/components/requestBodies/Bytes"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/File"
          description: You have it already.
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/File"
          description: "It is whole, and has that digest."
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/File"
          description: "The piece is stored, and more must follow."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No valid key or token.
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The piece does not start at the offset.
          headers:
            Upload-Offset:
              description: How many bytes have arrived.
              schema:
                type: integer
              style: simple
        "413":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The file is past a limit.
        "422":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "The bytes have another digest, and are dropped."
        "507":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "The server's disk is full, or your share of it."
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      summary: "Store a file, or a further piece of one"
      tags:
      - Files
  /jobs:
    get:
      operationId: listJobs
      parameters:
      - in: query
        name: status
        required: false
        schema:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - cancelled
      - description: A pipeline's name.
        in: query
        name: pipeline
        required: false
        schema:
          type:
          - string
          - "null"
      - description: A `KEY:VALUE` to have.
        in: query
        name: label
        required: false
        schema:
          type: array
          items:
            type: string
      - description: From 1 to 1000.
        in: query
        name: limit
        required: false
        schema:
          type: integer
          format: int32
          default: 50
      - description: The last page's `next`.
        in: query
        name: cursor
        required: false
        schema:
          type:
          - string
          - "null"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/JobPage"
          description: A page of jobs.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No valid key or token.
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      summary: "List jobs, newest first"
      tags:
      - Jobs
    post:
      operationId: submitJob
      parameters:
      - description: "`true` holds the call until the job ends; a time such as `45s`,\
          \ at most that long."
        example: true
        in: query
        name: wait
        required: false
        schema:
          type:
          - string
          - "null"
      - description: "Waits, and answers with this output."
        in: query
        name: output
        required: false
        schema:
          type:
          - string
          - "null"
      - description: '`allow` lets a call that waits succeed though records were rejected.'
        in: query
        name: rejects
        required: false
        schema:
          type:
          - string
          - "null"
      - description: "`text` prints diagnostics as a compiler does. A call that waits\
          \ then gets a line for each rule of the checks, and a failure as text."
        in: query
        name: format
        required: false
        schema:
          type:
          - string
          - "null"
      - description: "`KEY:VALUE`, up to 16 times."
        in: query
        name: label
        required: false
        schema:
          type: array
          items:
            type: string
      - description: Makes a repeated request answer with the first one's job.
        in: header
        name: Idempotency-Key
        required: false
        schema:
          type:
          - string
          - "null"
      requestBody:
        $ref: "#/components/requestBodies/JobForm"
      responses:
        "200":
          content:
            '*/*':
              schema:
                type: string
                format: binary
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
          description: "The job that was waited for, or its `output`."
          headers:
            Clinker-Warnings:
              description: "With `output`: how many `warnings` the job at `Location`\
                \ has."
              schema:
                type: integer
              style: simple
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
          description: The job is on disk and will run; `Location` is its address.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No valid key or token.
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The idempotency key was used for other content.
        "413":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The upload is past a limit.
        "422":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "No job was made, and `diagnostics` or `detail` says why; or\
            \ the `job` that was waited for did not succeed, or rejected records."
        "429":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "Too many of your jobs are queued, or of your calls are open."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "The time is up, and the `job` is still going."
        "507":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "The server's disk is full, or your share of it."
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      summary: Run a pipeline on files that are sent or referred to
      tags:
      - Jobs
  /jobs/{id}:
    delete:
      operationId: deleteJob
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
      responses:
        "204":
          description: The job is gone.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No valid key or token.
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      summary: "Cancel a job if need be, and remove it with its files"
      tags:
      - Jobs
    get:
      operationId: getJob
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
      - description: "`true` holds the call until the job ends; a time such as `45s`,\
          \ at most that long."
        in: query
        name: wait
        required: false
        schema:
          type:
          - string
          - "null"
      - description: '`allow` lets a call that waits succeed though records were rejected.'
        in: query
        name: rejects
        required: false
        schema:
          type:
          - string
          - "null"
      - description: "`text` prints diagnostics as a compiler does. A call that waits\
          \ then gets a line for each rule of the checks, and a failure as text."
        in: query
        name: format
        required: false
        schema:
          type:
          - string
          - "null"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
          description: "The job; with `wait`, one that succeeded."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No valid key or token.
        "422":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "The `job` waited for did not succeed, or rejected records."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "The time is up, and the `job` is still going."
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      summary: "Show a job, or wait for it"
      tags:
      - Jobs
  /jobs/{id}/cancel:
    post:
      operationId: cancelJob
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
          description: "The job is cancelled, and its work stops within a second."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No valid key or token.
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The job has already ended.
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      summary: Cancel a job
      tags:
      - Jobs
  /jobs/{id}/inputs/{number}:
    get:
      operationId: getInput
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
      - description: The end of an `href` among the job's `inputs`.
        in: path
        name: number
        required: true
        schema:
          type: integer
          format: int32
      responses:
        "200":
          content:
            '*/*': {}
          description: The file.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No valid key or token.
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      summary: Download an input as it was sent
      tags:
      - Downloads
  /jobs/{id}/outputs.zip:
    get:
      operationId: getOutputs
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
      responses:
        "200":
          content:
            application/zip: {}
          description: A zip.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No valid key or token.
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The job has not succeeded.
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      summary: Download every output
      tags:
      - Downloads
  /jobs/{id}/outputs/{name}:
    get:
      description: "While the job runs, the bytes stream as they are written, and\
        \ the connection is broken if it then fails. A split output's name gives a\
        \ zip."
      operationId: getOutput
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
      - description: "An output node's name, or a file's path."
        in: path
        name: name
        required: true
        schema:
          type: string
      responses:
        "200":
          content:
            '*/*': {}
          description: The output.
        "206":
          content:
            '*/*': {}
          description: The `Range` asked for.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No valid key or token.
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The job failed or was cancelled.
        "412":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: '`If-Match` names another version.'
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      summary: Download one output
      tags:
      - Downloads
  /jobs/{id}/pipeline:
    get:
      operationId: getPipeline
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
      responses:
        "200":
          content:
            application/yaml: {}
          description: The YAML.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No valid key or token.
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      summary: Download the pipeline as it was sent
      tags:
      - Downloads
  /jobs/{id}/rejects:
    get:
      operationId: getRejects
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
      - in: query
        name: format
        required: false
        schema:
          type: string
          default: ndjson
          enum:
          - ndjson
          - csv
      responses:
        "200":
          content:
            application/x-ndjson: {}
            text/csv: {}
          description: A line for each.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No valid key or token.
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "The job has not ended, or was cancelled."
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      summary: Download the rejected records
      tags:
      - Downloads
  /jobs/{id}/retry:
    post:
      description: "What is sent replaces the old part, and the rest is reused. It\
        \ answers as `POST /jobs` does."
      operationId: retryJob
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
      - description: "`true` holds the call until the job ends; a time such as `45s`,\
          \ at most that long."
        in: query
        name: wait
        required: false
        schema:
          type:
          - string
          - "null"
      - description: "Waits, and answers with this output."
        in: query
        name: output
        required: false
        schema:
          type:
          - string
          - "null"
      - description: '`allow` lets a call that waits succeed though records were rejected.'
        in: query
        name: rejects
        required: false
        schema:
          type:
          - string
          - "null"
      - description: "`text` prints diagnostics as a compiler does. A call that waits\
          \ then gets a line for each rule of the checks, and a failure as text."
        in: query
        name: format
        required: false
        schema:
          type:
          - string
          - "null"
      - description: "`KEY:VALUE`, up to 16 times."
        in: query
        name: label
        required: false
        schema:
          type: array
          items:
            type: string
      - description: Makes a repeated request answer with the first one's job.
        in: header
        name: Idempotency-Key
        required: false
        schema:
          type:
          - string
          - "null"
      requestBody:
        $ref: "#/components/requestBodies/Changes"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
          description: "The job that was waited for, or its `output`."
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
          description: The new job; `Location` is its address.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No valid key or token.
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The job has not ended.
        "422":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "No job was made, or the one waited for did not end well."
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      summary: Run an ended job again
      tags:
      - Jobs
  /plans/draft:
    post:
      description: Nothing is stored.
      operationId: draftPlan
      parameters:
      - description: "The charset, if it is not UTF-8."
        in: query
        name: encoding
        required: false
        schema:
          type:
          - string
          - "null"
      requestBody:
        $ref: "#/components/requestBodies/Sample"
      responses:
        "200":
          content:
            application/yaml:
              schema:
                type: string
          description: "A pipeline that runs on the sample, to edit."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No valid key or token.
        "422":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The file is defective; `detail` names the cause.
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Too many previews and drafts are waiting; ask again.
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      summary: Draft a pipeline from a sample file
      tags:
      - Plans
  /plans/explain:
    post:
      description: Sources need no upload.
      operationId: explainPlan
      parameters:
      - in: query
        name: format
        required: false
        schema:
          type:
          - string
          - "null"
          enum:
          - json
          - text
          - dot
          - mermaid
      requestBody:
        $ref: "#/components/requestBodies/Pipeline"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Plan"
            text/plain:
              schema:
                type: string
          description: The plan.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No valid key or token.
        "422":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The pipeline is refused; `diagnostics` has every mistake.
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      summary: Check a pipeline and show its plan
      tags:
      - Plans
  /plans/preview:
    post:
      description: "A dry run that stores nothing. A record that fails is rejected,\
        \ whatever `error_handling` says."
      operationId: previewPlan
      parameters:
      - description: Records to read from each source.
        in: query
        name: rows
        required: false
        schema:
          type: integer
          format: int32
          default: 20
      requestBody:
        $ref: "#/components/requestBodies/JobForm"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Preview"
          description: The rows and the rejects.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No valid key or token.
        "422":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "The pipeline or a part is refused, or a file cannot be read."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Too many previews and drafts are waiting; ask again.
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      summary: Show the first rows at every node
      tags:
      - Plans
  /plans/schema.json:
    get:
      operationId: getPipelineSchema
      responses:
        "200":
          content:
            application/json:
              schema:
                type: object
          description: The schema.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No valid key or token.
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      summary: "The JSON Schema of a pipeline, for editors"
      tags:
      - Plans
components:
  requestBodies:
    Bytes:
      content:
        application/octet-stream:
          schema:
            type: string
            format: binary
      required: true
    Changes:
      content:
        multipart/form-data:
          schema:
            type: object
            description: "A part named after a source node is also taken, as that\
              \ source's input."
            properties:
              files:
                type: array
                description: "Inputs, matched to sources by file name; also compositions,\
                  \ modules and schema files."
                example: []
                items:
                  type: string
                  format: binary
              inputs:
                type: string
                description: "A YAML or JSON map from a source's name, or `files`,\
                  \ to a list of `{file: \"sha256:HEX\", name: NAME}`, `{job: ID,\
                  \ output: NAME}`, `{store: NAME, key: KEY}` or `{store: NAME, prefix:\
                  \ PREFIX}`."
                example: ""
              outputs:
                type: string
                description: "A YAML or JSON map from an output's name to `{store:\
                  \ NAME, key: KEY}` or `{store: NAME, prefix: PREFIX}`. Add `overwrite:\
                  \ true` to replace an object."
                example: ""
              pipeline:
                type: string
                format: binary
                description: The YAML.
              vars:
                type: string
                description: A YAML or JSON map of values for `pipeline.vars`.
                example: ""
    JobForm:
      content:
        multipart/form-data:
          schema:
            type: object
            description: "A part named after a source node is also taken, as that\
              \ source's input."
            properties:
              files:
                type: array
                description: "Inputs, matched to sources by file name; also compositions,\
                  \ modules and schema files."
                example: []
                items:
                  type: string
                  format: binary
              inputs:
                type: string
                description: "A YAML or JSON map from a source's name, or `files`,\
                  \ to a list of `{file: \"sha256:HEX\", name: NAME}`, `{job: ID,\
                  \ output: NAME}`, `{store: NAME, key: KEY}` or `{store: NAME, prefix:\
                  \ PREFIX}`."
                example: "{}"
              outputs:
                type: string
                description: "A YAML or JSON map from an output's name to `{store:\
                  \ NAME, key: KEY}` or `{store: NAME, prefix: PREFIX}`. Add `overwrite:\
                  \ true` to replace an object."
                example: "{}"
              pipeline:
                type: string
                format: binary
                description: The YAML.
              vars:
                type: string
                description: A YAML or JSON map of values for `pipeline.vars`.
                example: "{}"
            required:
            - pipeline
      required: true
    Pipeline:
      content:
        application/yaml:
          example: |
            pipeline:
              name: order_totals
            nodes:
              - type: source
                name: orders
                config:
                  type: csv
                  schema:
                    - {name: item, type: string}
                    - {name: quantity, type: int}
                    - {name: price, type: decimal}
              - type: transform
                name: priced
                input: orders
                config:
                  cxl: emit total = quantity * price
              - type: output
                name: totals
                input: priced
                config:
                  type: csv
          schema:
            type: string
        multipart/form-data:
          schema:
            type: object
            description: "A part named after a source node is also taken, as that\
              \ source's input."
            properties:
              files:
                type: array
                description: "Inputs, matched to sources by file name; also compositions,\
                  \ modules and schema files."
                example: []
                items:
                  type: string
                  format: binary
              inputs:
                type: string
                description: "A YAML or JSON map from a source's name, or `files`,\
                  \ to a list of `{file: \"sha256:HEX\", name: NAME}`, `{job: ID,\
                  \ output: NAME}`, `{store: NAME, key: KEY}` or `{store: NAME, prefix:\
                  \ PREFIX}`."
                example: "{}"
              outputs:
                type: string
                description: "A YAML or JSON map from an output's name to `{store:\
                  \ NAME, key: KEY}` or `{store: NAME, prefix: PREFIX}`. Add `overwrite:\
                  \ true` to replace an object."
                example: "{}"
              pipeline:
                type: string
                format: binary
                description: The YAML.
              vars:
                type: string
                description: A YAML or JSON map of values for `pipeline.vars`.
                example: "{}"
            required:
            - pipeline
      required: true
    Sample:
      content:
        multipart/form-data:
          schema:
            type: object
            properties:
              file:
                type: string
                format: binary
                description: A file in any format that a source reads.
            required:
            - file
      required: true
  schemas:
    CheckResult:
      type: object
      properties:
        examples:
          type: array
          items:
            $ref: "#/components/schemas/Example"
        failures:
          type: integer
          format: int64
        message:
          type: string
        name:
          type: string
        node:
          type: string
        passed:
          type: boolean
        severity:
          type: string
    ClusterUse:
      type: object
      properties:
        fallbacks:
          type: array
          items:
            $ref: "#/components/schemas/Fallback"
        serverMillis:
          type: integer
          format: int64
        shuffledBytes:
          type: integer
          format: int64
        tasks:
          type: integer
          format: int64
    Column:
      type: object
      properties:
        from:
          type: array
          items:
            type: string
        name:
          type: string
        type:
          type: string
    Diagnostic:
      type: object
      properties:
        code:
          type: string
          example: unknown-column
        help:
          type: string
        message:
          type: string
        node:
          type: string
        related:
          type: array
          items:
            $ref: "#/components/schemas/Related"
        severity:
          type: string
          enum:
          - error
          - warning
        span:
          $ref: "#/components/schemas/Span"
        stage:
          type: string
          enum:
          - parse
          - validate
          - typecheck
    Example:
      type: object
      properties:
        file:
          type: string
        line:
          type: integer
          format: int64
        row:
          type: integer
          format: int64
        value:
          type: string
    Fallback:
      type: object
      properties:
        node:
          type: string
        reason:
          type: string
    Field:
      type: object
      properties:
        carried:
          type: boolean
        name:
          type: string
        type:
          type: string
    File:
      type: object
      properties:
        bytes:
          type:
          - integer
          - "null"
          format: int64
          description: Null while no request has said it.
        expiresAt:
          type: string
          format: date-time
        file:
          type: string
          description: As an entry of `inputs` names it.
        offset:
          type: integer
          format: int64
          description: How many bytes have arrived.
        sha256:
          type: string
        whole:
          type: boolean
    FilePage:
      type: object
      properties:
        files:
          type: array
          items:
            $ref: "#/components/schemas/File"
        next:
          type:
          - string
          - "null"
          description: "The `cursor` of the next page, if any."
    Job:
      type: object
      properties:
        checks:
          type: array
          description: "The rules of the pipeline's checks, once they are judged."
          items:
            $ref: "#/components/schemas/CheckResult"
        cluster:
          $ref: "#/components/schemas/ClusterUse"
          description: "Only if the job has run on the cluster, and not on one server."
        createdAt:
          type: string
          format: date-time
        error:
          oneOf:
          - $ref: "#/components/schemas/JobError"
          - type: "null"
        expiresAt:
          type:
          - string
          - "null"
          format: date-time
        finishedAt:
          type:
          - string
          - "null"
          format: date-time
        id:
          type: string
        inputCount:
          type: integer
          format: int32
          description: How many `inputs` the job has. A list of jobs shows only the
            first 100.
        inputs:
          type: array
          items:
            $ref: "#/components/schemas/JobInput"
        labels:
          type: object
          additionalProperties:
            type: string
        nodes:
          type: array
          items:
            $ref: "#/components/schemas/NodeCounts"
        outputCount:
          type: integer
          format: int32
          description: "How many files the job has; 0 unless it succeeded. `outputs`\
            \ has them all, but in a list of jobs only the first 100."
        outputs:
          type: array
          items:
            $ref: "#/components/schemas/JobOutput"
        owner:
          type: string
        pipeline:
          type: string
          description: The pipeline's name.
        pipelineSha256:
          type:
          - string
          - "null"
          description: Null if version 0.1 stored it.
        progress:
          $ref: "#/components/schemas/Progress"
        records:
          $ref: "#/components/schemas/Records"
        retryOf:
          type:
          - string
          - "null"
          description: The job that this is a retry of.
        startedAt:
          type:
          - string
          - "null"
          format: date-time
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - cancelled
        vars:
          type: object
          additionalProperties: {}
          description: A value is null unless its variable is `public`.
        version:
          type: string
          description: Of the server that ran it.
        warnings:
          type: array
          items:
            $ref: "#/components/schemas/JobWarning"
    JobControl:
      type: object
      description: "The first and last control numbers of a file's interchanges, and\
        \ of its groups. Each is a number, unless an EDIFACT reference has other characters\
        \ or leading zeros."
      properties:
        first: {}
        groups:
          $ref: "#/components/schemas/JobGroupControl"
        last: {}
    JobError:
      type: object
      description: "Why a job failed: the input record and the place in the pipeline."
      properties:
        code:
          type: string
        field:
          type: string
        file:
          type: string
        line:
          type: integer
          format: int64
        message:
          type: string
        node:
          type: string
        row:
          type: integer
          format: int64
        span:
          $ref: "#/components/schemas/Span"
        value:
          type: string
    JobGroupControl:
      type: object
      properties:
        first: {}
        last: {}
    JobInput:
      type: object
      description: "A file of the job. What does not apply, or is not known, is absent."
      properties:
        bytes:
          type: integer
          format: int64
        file:
          type: string
        href:
          type: string
        job:
          type: string
          description: The earlier job whose output it is.
        key:
          type: string
        pin:
          type: string
          description: "An object's ETag, or a file's size and time."
        records:
          type: integer
          format: int64
          description: Once the file has been read to its end.
        sha256:
          type: string
        source:
          type: string
          description: "Absent if no source reads it, as with a module."
        store:
          type: string
    JobOutput:
      type: object
      properties:
        bytes:
          type: integer
          format: int64
        control:
          $ref: "#/components/schemas/JobControl"
        file:
          type: string
        href:
          type: string
        key:
          type: string
        name:
          type: string
        records:
          type: integer
          format: int64
        sha256:
          type: string
        store:
          type: string
          description: "Where it was delivered, if it was."
    JobPage:
      type: object
      properties:
        jobs:
          type: array
          items:
            $ref: "#/components/schemas/Job"
        next:
          type:
          - string
          - "null"
          description: "The `cursor` of the next page, if any."
    JobWarning:
      type: object
      properties:
        file:
          type: string
        message:
          type: string
        node:
          type: string
    Node:
      type: object
      properties:
        columns:
          type: array
          items:
            $ref: "#/components/schemas/Column"
        inputs:
          type: array
          items:
            type: string
        mode:
          type: string
          enum:
          - streaming
          - blocking
        name:
          type: string
        notes:
          type: array
          items:
            type: string
        ports:
          type: array
          items:
            type: string
        type:
          type: string
    NodeCounts:
      type: object
      properties:
        dropped:
          type: integer
          format: int64
        in:
          type: integer
          format: int64
        name:
          type: string
        out:
          type: integer
          format: int64
        rejected:
          type: integer
          format: int64
        spilledBytes:
          type: integer
          format: int64
    Output:
      type: object
      properties:
        file:
          type: string
        format:
          type: string
        name:
          type: string
    Plan:
      type: object
      properties:
        mode:
          type: string
          enum:
          - streaming
          - blocking
        name:
          type: string
        nodes:
          type: array
          description: In execution order.
          items:
            $ref: "#/components/schemas/Node"
        outputs:
          type: array
          items:
            $ref: "#/components/schemas/Output"
        sources:
          type: array
          items:
            $ref: "#/components/schemas/Source"
        strategy:
          type: string
          description: "What a failed record does to a job: `fail_fast` or `continue`."
        warnings:
          type: array
          items:
            $ref: "#/components/schemas/Diagnostic"
    Preview:
      type: object
      properties:
        counts:
          type: array
          items:
            $ref: "#/components/schemas/NodeCounts"
        files:
          type: array
          description: The start of each output's first file.
          items:
            $ref: "#/components/schemas/PreviewFile"
        nodes:
          type: array
          description: "Each node in execution order, followed by its named ports."
          items:
            $ref: "#/components/schemas/PreviewNode"
        records:
          $ref: "#/components/schemas/Records"
        rejects:
          type: array
          description: "The first rejects, in the form of a job's."
          items:
            $ref: "#/components/schemas/Record"
        warnings:
          type: array
          items:
            $ref: "#/components/schemas/JobWarning"
    PreviewFile:
      type: object
      properties:
        file:
          type: string
        output:
          type: string
        text:
          type:
          - string
          - "null"
          description: Null unless it is UTF-8 text.
        truncated:
          type: boolean
          description: Whether more was written than is shown.
    PreviewNode:
      type: object
      properties:
        columns:
          type: array
          items:
            $ref: "#/components/schemas/Field"
        name:
          type: string
          description: '`NODE` or `NODE.PORT`.'
        rows:
          type: array
          items:
            $ref: "#/components/schemas/Record"
        truncated:
          type: boolean
          description: Whether more rows came than are shown.
    Problem:
      type: object
      description: An RFC 9457 problem document.
      properties:
        detail:
          type: string
          description: "What is wrong, and what to do."
        diagnostics:
          type: array
          items:
            $ref: "#/components/schemas/Diagnostic"
        job:
          $ref: "#/components/schemas/Job"
        parts:
          type: array
          description: "What to send, mend or leave out."
          items:
            type: object
            properties:
              message:
                type: string
              part:
                type: string
        status:
          type: integer
          format: int32
        title:
          type: string
        type:
          type: string
    Progress:
      type: object
      properties:
        bytesRead:
          type: integer
          format: int64
        bytesTotal:
          type: integer
          format: int64
    Record:
      type: object
      additionalProperties: true
      description: "Values by name. A decimal is a string, and so is an int beyond\
        \ ±(2^53 - 1), so that no reader rounds them."
    Records:
      type: object
      properties:
        read:
          type: integer
          format: int64
        rejected:
          type: integer
          format: int64
        written:
          type: integer
          format: int64
    Related:
      type: object
      properties:
        message:
          type: string
        span:
          $ref: "#/components/schemas/Span"
    Source:
      type: object
      properties:
        format:
          type: string
        name:
          type: string
        path:
          type: string
    Span:
      type: object
      description: "Lines and columns count from 1, in code points; `endColumn` is\
        \ exclusive."
      properties:
        column:
          type: integer
          format: int32
        endColumn:
          type: integer
          format: int32
        endLine:
          type: integer
          format: int32
        file:
          type: string
          description: "The uploaded file, if it is not the pipeline."
        line:
          type: integer
          format: int32
  securitySchemes:
    bearer:
      description: "An API key or an OIDC token, if the server has credentials."
      scheme: bearer
      type: http
