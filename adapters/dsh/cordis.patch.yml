- insert:
    - id: review-kit
      name: dsh-review-kit
