openapi: 3.1.0
info:
  title: Larch & Lantern
  version: "1"
servers:
  - url: /api
paths:
  /products:
    get:
      operationId: listProducts
      summary: List the products
      responses:
        "200":
          description: Every product
          content:
            application/json:
              schema:
                type: array
                items: { $ref: "#/components/schemas/Product" }
  /orders:
    get:
      operationId: listOrders
      summary: List the customer's orders
      responses:
        "200":
          description: Every order, oldest first
          content:
            application/json:
              schema:
                type: array
                items: { $ref: "#/components/schemas/Order" }
        "401": { description: Not signed in }
  /orders/{number}:
    get:
      operationId: getOrder
      summary: Get an order
      parameters:
        - { name: number, in: path, required: true, schema: { type: integer, example: 1001 } }
      responses:
        "200":
          description: The order
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Order" }
        "401": { description: Not signed in }
        "404": { description: No such order }
components:
  schemas:
    Product:
      type: object
      properties:
        name: { type: string }
        cents: { type: integer }
        stock: { type: integer }
        about: { type: string }
    Order:
      type: object
      properties:
        number: { type: integer }
        product: { type: string }
        quantity: { type: integer, minimum: 1 }
        cents: { type: integer }
        status: { type: string, enum: [Pending, Delivered, Cancelled] }
